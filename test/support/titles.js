// Drops the tests that belong to the other suite. The runner would count those that Mocha's `grep` leaves out as failed.

/** Only WebGPU has these views and this tracer. */
const isOfThisBackEnd = (title) =>
  navigator.gpu || !/reference view|view="(reference|sdf|bricks|cards)"|tracer="sdf"/.test(title);

function prune(suite) {
  suite.tests = suite.tests.filter(
    (test) => globalThis.MEEP_TITLES.test(test.fullTitle()) && isOfThisBackEnd(test.title),
  );
  suite.suites.forEach(prune);
}

before(() => prune(mocha.suite));
