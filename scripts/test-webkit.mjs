// Usage: npm run test:webkit [-- FILE ...]
import { findWebKit } from './tooling/browser.mjs';
import { byServer, checkModels, finish, IN_BROWSER, runFiles, testFiles } from './tooling/run-tests.mjs';
import { isAlone, SLOW } from './tooling/test-plan.mjs';

const within = (folder, ...names) => names.map((name) => `test/${folder}/${name}.test.js`);

/** These lean most on what differs between browsers. Each lane has a browser, and other `.test.js` files can be named. */
const LANES = [
  [
    ...within('elements/audio', 'buses', 'direct-path', 'emitter', 'sounds'),
    ...within('elements/acoustics', 'door', 'field-saved'),
    ...within('elements/base', 'nesting', 'values'),
    ...within('elements/hud', 'label', 'resource-bar'),
    ...within('engine', 'assets/image', 'graphics/webgl2/same-picture'),
  ],
  [
    ...within('elements/scene', 'animation', 'background', 'blending', 'bloom-and-fog', 'cut-outs'),
    ...within('elements/scene', 'hit', 'maps', 'material', 'model', 'scene'),
    ...within('elements/light', 'sdf-proxy.alone'),
  ],
];

/** It listens in real time, so it runs last, on a quiet machine. */
const LIVE = 'test/webkit/visitor.webkit.js';

const named = testFiles(process.argv.slice(2), /\.test\.js$/);
checkModels(process.env.MEEP_MODELS);
findWebKit();

/** Files that are named are run whole, each in a page of its own. */
async function runLane(files, index) {
  const results = [];
  const titles = named.length ? '' : `^(?!.*${SLOW})`;
  for (const [names, env] of byServer(files, { ...process.env, MEEP_WEBKIT: '1', MEEP_TITLES: titles })) {
    const shared = named.length ? [] : names.filter((name) => !isAlone(name));
    const pages = [
      ...(shared.length ? ['test/support/shared-page.js'] : []),
      ...names.filter((name) => !shared.includes(name)),
    ];
    results.push(await runFiles(IN_BROWSER, pages, { ...env, MEEP_SHARED: JSON.stringify(shared) }, index > 0));
  }
  return results.every(Boolean);
}

const results = await Promise.all((named.length ? [named] : LANES).map(runLane));
if (!named.length) results.push(await runLane([LIVE], 0));
await finish(results);
