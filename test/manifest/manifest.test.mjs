import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { customData } from '../../scripts/manifest/custom-data.mjs';
import { buildManifest, tagsOf } from '../../scripts/manifest/manifest.mjs';
import { referencePage } from '../../scripts/manifest/markdown.mjs';
import { withBrowser } from '../../scripts/tooling/open-browser.mjs';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { collectProblems } from '../support/page.mjs';
import { PROMISED } from './promised-names.mjs';

const manifest = await buildManifest();
const tags = tagsOf(manifest);

const MARKS = {
  attributes: (name) => name,
  members: (name) => `${name}()`,
  events: (name) => `@${name}`,
  slots: (name) => `[${name}]`,
  cssParts: (name) => `::${name}`,
  cssStates: (name) => `:${name}`,
  cssProperties: (name) => name,
};
const entriesOf = (tag) =>
  Object.entries(MARKS).flatMap(([list, mark]) => tag[list].map((each) => ({ ...each, name: mark(each.name) })));

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8').replaceAll('\r\n', '\n');
const sourceOf = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /\.(ts|css)$/.test(name))
    .map((name) => read(folder, name))
    .join('\n');
const captures = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, found]) => found))].sort();

test('the manifest has every name that pages rely on', () => {
  for (const [tagName, names] of Object.entries(PROMISED)) {
    const tag = tags.find((tag) => tag.tagName === tagName);
    assert.ok(tag, tagName);
    const listed = entriesOf(tag).map(({ name }) => name);
    const missing = names.split(/\s+/).filter((name) => !listed.includes(name));
    assert.deepEqual(missing, [], tagName);
  }
});

test('all in the manifest is described, in whole sentences', () => {
  const entries = tags.flatMap((tag) => [tag, ...entriesOf(tag)].map((each) => ({ ...each, on: tag.tagName })));
  const bare = entries.filter(({ description = '' }) => !description.endsWith('.'));
  assert.deepEqual(
    bare.map(({ on, name }) => `${on} ${name}`),
    [],
  );
});

test('the manifest has the events and CSS properties of the source, and each tag has its type', () => {
  const source = sourceOf('elements');
  const listed = (list) => [...new Set(tags.flatMap((tag) => tag[list].map(({ name }) => name)))].sort();
  const fired = captures(source, /(?:new (?:Custom)?Event|super)\('(meep-[\w-]+)'/g);
  const unlisted = fired.filter((name) => !listed('events').includes(name));
  assert.deepEqual(unlisted, []);
  assert.deepEqual(listed('cssProperties'), captures(source + sourceOf('styles'), /var\((--meep-[\w-]+)/g));
  for (const { tagName, name } of tags) assert.ok(source.includes(`    '${tagName}': ${name};`), tagName);
});

test('the tag reference is up to date', () => {
  assert.ok(read('docs/tags.md') === referencePage(manifest), 'docs/tags.md is stale. Run `npm run docs`.');
});

test('an editor is offered keywords, defaults, and bare flags', () => {
  const offered = (tag, attribute) =>
    customData(manifest)
      .tags.find(({ name }) => name === tag)
      .attributes.find(({ name }) => name === attribute);
  assert.deepEqual(offered('meep-light', 'type').values, [
    { name: 'directional' },
    { name: 'point' },
    { name: 'spot' },
  ]);
  assert.deepEqual(offered('meep-box', 'shadows').values, [{ name: 'on' }, { name: 'off' }]);
  assert.equal(offered('audio-emitter', 'loop').valueSet, 'v');
  assert.match(offered('audio-duck', 'amount').description.value, /The default is `-9dB`/);
});

/** How the real elements differ from the manifest. It runs in the page. */
async function differences(tags) {
  const found = [];
  const defined = [];
  const { define } = CustomElementRegistry.prototype;
  customElements.define = (name, type) => defined.push(name) && define.call(customElements, name, type);
  await import('/elements/index.ts');
  const compare = (what, ...lists) => {
    const [real, listed] = lists.map((list) => [...list].sort().join(' '));
    if (real !== listed) found.push(`${what}: the elements have "${real}", and the manifest "${listed}"`);
  };
  const namesOf = (list, key = 'name') => list.map((each) => each[key]);
  const rounded = (value) => JSON.stringify(value, (_, each) => (each?.toPrecision ? each.toPrecision(3) : each));

  compare('tags', defined, namesOf(tags, 'tagName'));
  for (const { tagName, attributes, members } of tags) {
    const element = document.createElement(tagName);
    const observed = element.constructor.observedAttributes.filter((name) => name !== 'id' && name !== 'slot');
    compare(tagName, observed, namesOf(attributes));
    for (const { name, kind } of members) {
      const isThere = kind === 'method' ? typeof element[name] === 'function' : name in element;
      if (!isThere) found.push(`${tagName} has no ${kind} ${name}`);
    }
    for (const { name, fieldName, default: fallback, keywords = [] } of attributes) {
      const before = rounded(element[fieldName]);
      // A bad value would reach the console.
      for (const text of [...keywords, fallback ?? ''].filter(Boolean)) element.setAttribute(name, text);
      if (fallback && rounded(element[fieldName]) !== before) found.push(`${tagName} ${name} is not ${fallback}`);
      element.removeAttribute(name);
    }
  }

  document.body.innerHTML = `<meep-scene hidden></meep-scene>
    <segmented-resource-bar markers="50" label="Health" show-value></segmented-resource-bar>`;
  for (const element of document.body.children) {
    await element.updateComplete;
    const { slots, cssParts } = tags.find(({ tagName }) => tagName === element.localName);
    const inside = (selector) => [...element.shadowRoot.querySelectorAll(selector)];
    const unlisted = [
      ...inside('slot').filter(({ name }) => !namesOf(slots).includes(name)),
      ...inside('[part]').filter(({ part }) => !namesOf(cssParts).includes(part.value)),
    ];
    found.push(...unlisted.map(({ outerHTML }) => `${element.localName} does not list ${outerHTML}`));
  }
  return found;
}

test('the manifest agrees with the real elements', () =>
  withBrowser(async ({ browser, origin }) => {
    const page = await browser.newPage();
    const problems = collectProblems(page);
    await page.goto(`${origin}/test/support/blank.html`);
    assert.deepEqual(await page.evaluate(differences, tags), []);
    assert.deepEqual(problems, []);
  }));
