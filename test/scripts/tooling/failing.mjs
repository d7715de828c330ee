// For run-tests.test.mjs.
import { test } from 'node:test';

test('fails in Node', () => Promise.reject(new Error('a second cause')));
test('passes', () => {});
