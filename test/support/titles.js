// Drops the tests that belong to the other suite. The runner would count those that Mocha's `grep` leaves out as failed.

function prune(suite) {
  suite.tests = suite.tests.filter((test) => globalThis.MEEP_TITLES.test(test.fullTitle()));
  suite.suites.forEach(prune);
}

before(() => prune(mocha.suite));
