import assert from 'node:assert/strict';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { rollup } from 'rollup';
import { hashedFolder } from '../../../scripts/tooling/chunks.mjs';
import { entryFacades } from '../../../scripts/tooling/entry-facades.mjs';
import { retriedImports, timedImports } from '../../../scripts/tooling/lazy-chunks.mjs';
import { projectSource } from '../../../scripts/tooling/rollup-plugin.mjs';
import { scratchFolder } from '../../package/project.mjs';

const MODULES = {
  'main.js': `import { runs } from './state.js';
    export { runs };
    export const load = { one: () => import('./one.js'), other: () => import('./other.js') };`,
  'state.js': 'export const runs = []; export const note = (name) => runs.push(name);',
  'shared.js': `import { note } from './state.js'; note('shared'); export const token = {};`,
  'one.js': `import { note } from './state.js'; export { token, token as same } from './shared.js'; note('one');`,
  'other.js': `import { token } from './shared.js'; export { runs } from './state.js'; export default () => token;`,
};

const chunkOf = (id) => (id.endsWith('state.js') ? 'state' : undefined);

/** Builds the modules into a folder, and returns that. */
async function built(t, plugins, modules = MODULES, entries = ['main']) {
  const folder = scratchFolder(t);
  for (const [name, text] of Object.entries({ ...modules, 'package.json': '{ "type": "module" }' }))
    writeFileSync(join(folder, name), text);
  const input = Object.fromEntries(entries.map((name) => [name, join(folder, `${name}.js`)]));
  const bundle = await rollup({ input, plugins: [projectSource({}), entryFacades(chunkOf), ...plugins] });
  await bundle.write({ dir: join(folder, 'out'), chunkFileNames: 'chunks/[name].js' });
  return join(folder, 'out');
}

const entryOf = (folder, query = '') => import(pathToFileURL(join(folder, 'main.js')) + query);

test('a chunk that others import is fetched again after a failure, and each runs once', async (t) => {
  const folder = await built(t, [retriedImports()]);
  const { load, runs } = await entryOf(folder);
  const [shared, away] = ['shared.js', 'away'].map((name) => join(folder, 'chunks', name));
  renameSync(shared, away);
  await assert.rejects(load.one(), /its code did not load/);
  await assert.rejects(load.other(), /its code did not load/);
  assert.deepEqual(runs, []);
  renameSync(away, shared);
  const [one, other, again] = await Promise.all([load.one(), load.other(), load.one()]);
  assert.deepEqual(runs, ['shared', 'one']);
  assert.ok(one.token === other.default() && one === again && one.same === one.token && other.runs === runs);
});

test("a bundler's chunks are plain modules, whose failures are told the same way", async (t) => {
  const folder = await built(t, [timedImports()]);
  const { load } = await entryOf(folder);
  assert.ok(!readdirSync(join(folder, 'chunks')).includes('load-chunk.js'));
  assert.ok((await load.one()).token);
  renameSync(join(folder, 'chunks/other.js'), join(folder, 'away'));
  await assert.rejects(load.other(), /its code did not load/);
});

test('an entry lists all its chunks, and so does an import(), so that none waits for another', async (t) => {
  const folder = await built(t, [retriedImports()]);
  const [entry, main, one] = ['main.js', 'chunks/main.js', 'chunks/one.js'].map((name) =>
    readFileSync(join(folder, name), 'utf8'),
  );
  for (const name of ['load-chunk', 'main', 'state']) assert.ok(entry.includes(`from "./chunks/${name}.js"`), name);
  assert.match(main, /"shared","one"\)/);
  assert.doesNotMatch(main + one, /\bimport\b/);
});

test('an entry that is named with two query strings runs once', async (t) => {
  const modules = { ...MODULES, 'main.js': `${MODULES['main.js']} runs.push('main');` };
  for (const plugin of [retriedImports(), timedImports()]) {
    const folder = await built(t, [plugin], modules);
    const [one, other] = await Promise.all(['?1', '?2'].map((query) => entryOf(folder, query)));
    assert.ok(one !== other && one.load === other.load);
    assert.deepEqual(one.runs, ['main']);
  }
});

test("the chunks' folder has a new name when any chunk changes, and only then", async (t) => {
  const changed = { ...MODULES, 'one.js': `${MODULES['one.js']} note('more');` };
  const names = [];
  for (const modules of [MODULES, MODULES, changed]) {
    const folder = await built(t, [retriedImports(), hashedFolder()], modules);
    assert.ok((await (await entryOf(folder)).load.one()).token);
    names.push(...readdirSync(join(folder, 'chunks')));
  }
  assert.deepEqual([names.length, names[0] === names[1], names[0] === names[2]], [3, true, false]);
});

test('a pack brings all the chunks of its entry, even to an import() that is made while they run', async (t) => {
  const modules = {
    'main.js': `export { runs, early } from './state.js'; export { token } from './shared.js';`,
    'state.js': `export const runs = []; export const early = import('./one.js');`,
    'shared.js': `import { runs } from './state.js'; runs.push('shared'); export const token = {};`,
    'one.js': `export { token } from './shared.js'; import { runs } from './state.js'; runs.push('one');`,
  };
  const folder = await built(t, [retriedImports({ packed: 'main' })], modules);
  for (const name of readdirSync(join(folder, 'chunks')))
    if (!['load-chunk.js', 'main-pack.js', 'one.js'].includes(name)) rmSync(join(folder, 'chunks', name));
  const { runs, early, token } = await entryOf(folder);
  assert.ok((await early).token === token);
  assert.deepEqual(runs, ['shared', 'one']);
});

test('a second pack has what the first lacks, and an entry that needs little of it takes single chunks', async (t) => {
  const modules = {
    ...MODULES,
    'small.js': `export { runs } from './state.js'; export const size = 1;`,
    'main.js': `export * from './small.js'; export { token } from './shared.js'; export const extra = [];`,
    'side.js': `export { token } from './shared.js';`,
  };
  const folder = await built(t, [retriedImports({ packed: ['small', 'main'] })], modules, ['small', 'main', 'side']);
  const filesOf = (entry) =>
    [...new Set(readFileSync(join(folder, entry), 'utf8').match(/(?<=chunks\/)[\w-]+/g))].sort().join(' ');
  assert.equal(filesOf('small.js'), 'load-chunk small-pack');
  assert.equal(filesOf('main.js'), 'load-chunk main-pack small-pack');
  assert.equal(filesOf('side.js'), 'load-chunk shared state');
  assert.doesNotMatch(readFileSync(join(folder, 'chunks/main-pack.js'), 'utf8'), /const runs\b/);
  const [main, side] = await Promise.all([entryOf(folder), import(pathToFileURL(join(folder, 'side.js')))]);
  assert.deepEqual([main.token === side.token, main.size, main.runs], [true, 1, ['shared']]);
});

test('the build refuses a chunk that exports a variable', (t) => {
  const modules = { ...MODULES, 'shared.js': 'export let token = 0; setTimeout(() => token++);' };
  return assert.rejects(built(t, [retriedImports()], modules), /"token" must be a constant/);
});
