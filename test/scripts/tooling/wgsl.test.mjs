import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { composeWgsl } from '../../../scripts/tooling/wgsl.mjs';

test('a shader takes numbers and text from a script, and follows its edits', (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'wgsl-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));
  const compose = (text) => composeWgsl(write('main.wgsl', text)).trim();
  write('side.ts', 'export const SIDE: number = 4;');
  write(
    'layout.ts',
    "import { SIDE } from './side.ts'; export const Cell = { area: SIDE ** 2 }, text = `fn f${SIDE}`;",
  );

  const constant = '#import "./layout.ts" as layout\nconst AREA: u32 = layout::Cell.area;';
  assert.equal(compose(constant), 'const AREA: u32 = 16;');
  assert.equal(compose('#import "./layout.ts#text"\n#import "./layout.ts#text"'), 'fn f4');
  utimesSync(write('side.ts', 'export const SIDE = 5;'), 1, 1);
  assert.equal(compose(constant), 'const AREA: u32 = 25;');

  assert.throws(() => compose('#import "./layout.ts" as layout\nlayout::Cell.side'), /Cell\.side is not a number/);
  assert.throws(() => compose('#import "./layout.ts#Cell"'), /no text called Cell/);
});
