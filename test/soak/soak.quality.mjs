/* global soak, logEdit */
// Seeded random edits of every tag, with killed workers and a lost device. See docs/development.md.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { collectProblems } from '../support/page.mjs';

/** Enough for every tag, attribute and view to have its turn. */
const USUAL_EDITS = 5000;
const EDITS_A_ROUND = 500;
/** In milliseconds. A step that takes longer has a promise that will never settle, or a loop with no end. */
const PATIENCE = 120_000;
const EDITS_SHOWN = 40;

const seed = Number(process.env.SOAK_SEED ?? 1);
const edits = Number(process.env.SOAK_EDITS ?? USUAL_EDITS);
const thorough = Boolean(process.env.SOAK_THOROUGH);

function checkTookPart({ missed, killed, rounds, losses, pictures, renderings, live }) {
  assert.deepEqual(missed, [], 'took no part');
  assert.ok(losses > 0, 'the scene was never told of a lost device');
  for (const kind of ['decoder', 'carver', 'baker', 'path finder']) {
    for (const way of ['crash', 'silence'])
      assert.ok(killed.includes(`meep ${kind}: ${way}`), `no ${kind} died by ${way}`);
  }
  for (const [name, count] of Object.entries({ pictures, renderings, live })) {
    assert.ok(count >= rounds / 4, `${name}: only ${count} of ${rounds} rounds had anything in them`);
  }
}

function checkRecovered({ before, after, faults }) {
  assert.deepEqual(faults, []);
  assert.ok(new Set(before.picture).size > 100 && before.level > 1e-4, 'the plain scene is empty');
  // A sun keeps its cascades for as long as they fit, so the edge of a shadow may lie a little differently.
  const differences = before.picture.map((value, i) => Math.abs(value - after.picture[i]));
  const mean = differences.reduce((sum, value) => sum + value) / differences.length;
  assert.ok(mean < 0.002, `the plain scene looks different afterwards, by ${mean}`);
  assert.ok(Math.abs(after.level / before.level - 1) < 0.01, `its level went from ${before.level} to ${after.level}`);
  assert.ok(before.playing && after.playing, 'the page does not play it');
}

async function runSoak(page, t) {
  const problems = collectProblems(page);
  const run = (work, ...args) => {
    let timer;
    const overdue = new Promise(
      (_, reject) => (timer = setTimeout(reject, PATIENCE, new Error(`Never finished: ${work}`))),
    );
    return Promise.race([page.evaluate(work, ...args), overdue]).finally(() => clearTimeout(timer));
  };
  // Some of the edits name files that are not there.
  const unexpected = () => problems.filter((problem) => !problem.startsWith('Failed to load resource'));

  await run(
    async (options) => {
      const { Soak } = await import('/test/soak/soak.js');
      await (globalThis.soak = new Soak(options, logEdit)).begin();
    },
    { seed, thorough },
  );
  for (let left = edits; left > 0; left -= EDITS_A_ROUND) {
    const faults = await run((count) => soak.round(count), Math.min(left, EDITS_A_ROUND));
    assert.deepEqual([...faults, ...unexpected()], []);
  }
  const summary = await run(() => soak.summary);
  t.diagnostic(JSON.stringify({ ...summary, missed: summary.missed.length }));
  assert.equal(summary.edits, edits);
  if (edits >= USUAL_EDITS) checkTookPart(summary);

  checkRecovered(await run(() => soak.recover()));
  assert.deepEqual(await run(async () => (await import('/test/soak/leftovers.js')).emptyScene(soak)), {});
  assert.deepEqual(await run(async () => (await import('/test/soak/leftovers.js')).removeScene(soak)), {});
  assert.deepEqual(unexpected(), []);
}

test(`${edits} random edits leave no error, no NaN and no memory behind`, (t) =>
  withBrowser(
    async ({ browser, origin }) => {
      const page = await browser.newPage();
      await page.setViewport({ width: 320, height: 240 });
      await page.goto(`${origin}/test/support/blank.html`);
      // Each edit is sent as it is made, so that a page that hangs has told what it was doing.
      const log = [];
      const session = await page.createCDPSession();
      await session.send('Runtime.enable');
      await session.send('Runtime.addBinding', { name: 'logEdit' });
      session.on('Runtime.bindingCalled', ({ payload }) => log.push(payload));
      try {
        await runSoak(page, t);
      } catch (error) {
        const round = log.findLast((line) => line.startsWith('round '));
        const lines = [`SOAK_SEED=${seed} failed in ${round}, after:`, ...log.slice(-EDITS_SHOWN)];
        throw new Error(`${error.message}\n${lines.join('\n  ')}`, { cause: error });
      }
    },
    { args: ['--autoplay-policy=no-user-gesture-required'] },
  ));
