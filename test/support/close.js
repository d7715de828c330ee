import { expect } from '@open-wc/testing';

/** Asserts that two lists of numbers agree, element by element. */
export function expectClose(actual, expected, tolerance = 1e-9, label = '') {
  const message = `${label} [${[...actual]}] against [${[...expected]}]`;
  expect(actual.length, message).to.equal(expected.length);
  for (let i = 0; i < expected.length; i++) expect(actual[i], message).to.be.closeTo(expected[i], tolerance);
}
