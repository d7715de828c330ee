// Importing this makes any console warning or error that a test did not expect fail that test.
import './titles.js';

let logged = [];
let expected = [];

for (const level of ['warn', 'error']) console[level] = (...parts) => logged.push(parts.join(' '));

/** Allows messages that match, for the present test. Returns a function that lists those logged so far. */
export function expectConsole(pattern) {
  expected.push(pattern);
  return () => logged.filter((message) => pattern.test(message));
}

// A hook that throws would end the whole file, so the test is failed from inside its own body.
beforeEach(function () {
  logged = [];
  expected = [];
  const { currentTest: test } = this;
  const body = test.fn;
  test.fn = async function () {
    try {
      await body.call(this);
    } catch (error) {
      // The runner hangs on sending elements, or a whole picture, back for a diff.
      throw error instanceof Error ? Object.assign(error, { actual: undefined, expected: undefined }) : error;
    }
    const unexpected = logged.filter((message) => !expected.some((pattern) => pattern.test(message)));
    if (unexpected.length) throw new Error(`Unexpected console output:\n${unexpected.join('\n')}`);
  };
});
