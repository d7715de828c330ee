// What is public is a promise, so it changes only on purpose. To accept a change, run this file with UPDATE=1.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { PAGES } from '../docs/pages.mjs';
import { readSurface } from '../../scripts/tooling/surface.mjs';

const PINNED = join(ROOT, 'test/package/surface.txt');

const { exports, members, trails } = readSurface();

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const camelCase = (name) => name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

test('the public surface is the one that is pinned', () => {
  // The tag reference pins the tags' attributes and members.
  const reference = PAGES.find(({ path }) => path === 'docs/tags.md').prose;
  const inReference = new Set(matches(reference, /^\| `([\w-]+)/gm).map(camelCase));
  const isTag = (type) => /^(Meep|Audio|Acoustic(Door|Room)|ProbeGi|SdfProxy|Segmented)|Element$/.test(type);
  const line = (name, names) => [`${name}:`, ...[...names].sort()].join(' ');
  const types = [...members].flatMap(([type, names]) => {
    const listed = [...names].filter((name) => !(isTag(type) && inReference.has(name)));
    return listed.length ? line(type, listed) : [];
  });
  const lines = [...[...exports].map(([entry, names]) => line(entry, names)), '', ...types.sort(), ''];
  if (process.env.UPDATE) writeFileSync(PINNED, lines.join('\n'));
  const pinned = readFileSync(PINNED, 'utf8').split(/\r?\n/);
  const added = lines.filter((text) => !pinned.includes(text));
  const explained = added.map((text) => `${text} (${trails.get(text.split(':')[0]) ?? 'an entry'})`);
  const removed = pinned.filter((text) => !lines.includes(text));
  assert.deepEqual({ added: explained, removed }, { added: [], removed: [] });
});

test('every name that the manual imports is exported', () => {
  const imports = PAGES.flatMap(({ path, blocks }) =>
    blocks
      .flatMap(({ code }) => [...code.matchAll(/import (?:type )?\{([^}]*)\} from '(meep-elements[^']*)'/g)])
      .flatMap(([, names, entry]) => matches(names, /(?:type )?(\w+)(?: as \w+)?/g).map((name) => [path, entry, name])),
  );
  assert.ok(imports.length > 20);
  assert.deepEqual(
    imports.filter(([, entry, name]) => !exports.get(entry)?.has(name)),
    [],
  );
});

/** The functions and methods of JavaScript and the browser. */
function platformNames() {
  const folder = join(ROOT, 'node_modules/typescript/lib');
  const files = readdirSync(folder).filter((name) => /^lib\.(dom|es).*\.d\.ts$/.test(name));
  const declared = /^(?: +|declare (?:function|var) )(\w+)[(<:]/gm;
  return files.flatMap((name) => matches(readFileSync(join(folder, name), 'utf8'), declared));
}

/** What the manual calls that is not the kit's JavaScript. */
const FOREIGN = [
  ...['if', 'for', 'while', 'import', 'super'],
  ...['rgb', 'var', 'calc', 'oklch', 'state', 'part', 'not', 'is'],
  // three.js and the frameworks
  ...['setAnimationLoop', 'defineConfig', 'vue'],
  // The reader's own functions, in examples
  ...['show', 'raiseAlarm'],
];

test('every name that the manual calls is public, unless the page says that it describes internals', () => {
  const known = new Set([...exports.values(), ...members.values()].flatMap((names) => [...names]));
  for (const name of [...platformNames(), ...FOREIGN]) known.add(name);
  const isForUsers = ({ path, prose }) =>
    !/^docs\/(architecture|development|benchmarks)/.test(path) && !prose.includes('This page describes internals');
  const calls = PAGES.filter(isForUsers).flatMap(({ path, prose, blocks }) => {
    const scripts = blocks.filter(({ language }) => /^(html|[jt]sx?)$/.test(language)).map(({ code }) => code);
    const code = scripts.join('\n');
    // Strings hold CSS and WGSL, and so do the names that a page's shaders are given.
    const text = [code.replace(/`[^`]*`|'[^'\n]*'/g, ''), ...matches(prose, /`([^`\n]*)`/g)].join('\n');
    const isDeclared = (name) => RegExp(`(const|function|class) ${name}\\b`).test(code) || /^sdf[A-Z]/.test(name);
    return matches(text, /(?<![\w-])([a-z]\w+)\(/gi).flatMap((name) => (isDeclared(name) ? [] : [[path, name]]));
  });
  assert.ok(calls.length > 100);
  assert.deepEqual(
    calls.filter(([, name]) => !known.has(name)),
    [],
  );
});

test("the manual's terrain is the story's, and is under 60 lines", () => {
  const file = readFileSync(join(ROOT, 'stories/support/terrain.js'), 'utf8').replaceAll('\r\n', '\n');
  const { blocks } = PAGES.find(({ path }) => path === 'docs/extend.md');
  const { code } = blocks.find(({ code }) => code.includes('class Terrain'));
  assert.equal(code, file.replace('../../elements/extend/index.ts', 'meep-elements/extend'));
  assert.ok(file.split('\n').length < 60);
});
