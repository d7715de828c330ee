// For run-tests.test.mjs.
it('fails in a browser', () => Promise.reject(new Error('a first cause')));
it('passes', () => {});
