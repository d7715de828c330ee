// A shader that says `#extend "./forward.wgsl"` is laid over whichever forward shader a scene has.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../../../../scripts/tooling/paths.mjs';
import { resolveNames } from '../../../../../scripts/tooling/wgsl-scopes.mjs';
import { tokenize } from '../../../../../scripts/tooling/wgsl-tokens.mjs';
import { stretchesOf } from '../../../../../scripts/tooling/wgsl.mjs';

const GRAPHICS = join(ROOT, 'engine/graphics');
const [PLAIN, FULL] = ['raster/shading/forward-plain.wgsl', 'raster/shading/forward.wgsl'];
const OTHERS = ['webgpu/passes/forward-lamps.wgsl', 'webgpu/gi/forward.wgsl'];

const files = readdirSync(GRAPHICS, { recursive: true }).filter((file) => /^(?!webgl2).*\.wgsl$/.test(file));

/** Those whose scripts never start from the plain shader. */
const NEED_MORE = /materials.extensions|extended|draw-floor/;

const declarationsOf = (file) =>
  resolveNames(
    stretchesOf(join(GRAPHICS, file)).flatMap(({ path, text, inherited }) => (inherited ? [] : tokenize(text, path))),
  ).filter(({ name }) => name);
const namesOf = (file) => new Set(declarationsOf(file).map(({ name }) => name));

const extendsForward = (file) =>
  stretchesOf(join(GRAPHICS, file)).some(({ path, inherited }) => inherited && path === join(GRAPHICS, FULL));

test('each forward shader has the names that an extension uses, and none of its constants or bindings', () => {
  const extensions = files.filter(extendsForward).map((file) => [file, declarationsOf(file)]);
  assert.ok(extensions.length > 10);
  const offered = namesOf(FULL);
  for (const base of [PLAIN, FULL, ...OTHERS]) {
    const names = namesOf(base);
    for (const [file, declarations] of extensions) {
      const twice = declarations.filter(({ keyword, name }) => keyword !== 'fn' && names.has(name));
      assert.deepEqual(twice, [], `${file} declares these again over ${base}`);
      if (base === PLAIN && NEED_MORE.test(file)) continue;
      const used = declarations.flatMap(({ globals }) => globals.map(({ text }) => text.replace(/^base_/, '')));
      const lacking = used.filter((name) => offered.has(name) && !names.has(name));
      assert.deepEqual(lacking, [], `${base} lacks these for ${file}`);
    }
  }
});

test('an extension replaces no function by chance, in any forward shader or in another extension', () => {
  const [declaredIn, importers] = [new Map(), new Map()];
  for (const file of [PLAIN, FULL, ...OTHERS, ...files.filter(extendsForward)]) {
    const stretches = stretchesOf(join(GRAPHICS, file));
    const declared = (some) => resolveNames(some.flatMap(({ path, text }) => tokenize(text, path)));
    const known = new Set(declared(stretches.filter(({ inherited }) => inherited)).map(({ name }) => name));
    // The forward shaders stand in for each other, and so do the entry points for sorted and listed layers.
    const owner = extendsForward(file) ? file : 'a forward shader';
    // Two that import one file declare the same functions, and either copy will do.
    const own = stretches.filter(({ path, inherited }) => !inherited && (importers.get(path) ?? owner) === owner);
    for (const { path } of own) importers.set(path, owner);
    for (const { name, isEntryPoint } of declared(own)) {
      if (!name || isEntryPoint || known.has(name)) continue;
      assert.equal(declaredIn.get(name) ?? owner, owner, `${name} is declared in both`);
      declaredIn.set(name, owner);
    }
  }
});
