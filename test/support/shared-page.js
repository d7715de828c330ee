// Runs many test files in one page, so that the kit loads once and each shader compiles once.
import './scene.js';
import { holdTheGpu } from './thrifty.js';

const { suite: root } = mocha;

for (const file of globalThis.MEEP_SHARED) {
  const counts = [root.suites.length, root.tests.length];
  await import(`/${file}`).catch((error) => it('loads', () => Promise.reject(error)));
  const [suites, tests] = [root.suites.splice(counts[0]), root.tests.splice(counts[1])];
  // Under its own name, so that a failure says which file it is from.
  const named = describe(file, () => {});
  for (const suite of suites) Object.assign(suite, { parent: named });
  named.suites.push(...suites);
  for (const test of tests) Object.assign(test, { parent: named });
  named.tests.push(...tests);
}

before(() => holdTheGpu());
