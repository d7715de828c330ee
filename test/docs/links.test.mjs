import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { PAGES } from './pages.mjs';

/** As GitHub makes them. */
const anchorsOf = ({ prose }) =>
  [...prose.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = ({ path, prose }) =>
  [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => {
    return { from: path, to: file ? posix.join(posix.dirname(path), file) : path, anchor };
  });

test('every link in the manual leads to a file, and to a heading in it', () => {
  const isSound = ({ to, anchor }) => {
    const page = PAGES.find(({ path }) => path === to);
    return page && anchor ? anchorsOf(page).includes(anchor) : existsSync(join(ROOT, to));
  };
  const links = PAGES.flatMap(linksOf);
  assert.ok(links.length > PAGES.length);
  assert.deepEqual(
    links.filter((link) => !isSound(link)),
    [],
  );
});

test('the README links to every page of the manual', () => {
  const [readme, ...manual] = PAGES;
  const linked = linksOf(readme).map(({ to }) => to);
  assert.deepEqual(
    manual.map(({ path }) => path).filter((path) => !linked.includes(path)),
    [],
  );
});
