import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { bundle } from '../../../scripts/tooling/inline.mjs';
import { minifiedShaders, minifyTogether } from '../../../scripts/tooling/minify-wgsl.mjs';
import { tokenize } from '../../../scripts/tooling/wgsl-tokens.mjs';
import { composeWgsl } from '../../../scripts/tooling/wgsl.mjs';
import { scratchFolder } from '../../package/project.mjs';
import { withNoise } from '../../support/wgsl-noise.js';

const helpers = await bundle('test/support/random.js', { format: 'esm' });
const { dice } = await import(`data:text/javascript,${encodeURIComponent(helpers)}`);

const minify = (text) => minifyTogether([[{ path: 'a.wgsl', text }]]).join('');
const textsOf = (source) => tokenize(source).map(({ text }) => text);

const SHADER = `override SCALE = 1.0;
struct Light {
  color: vec3f,
}
@group(0) @binding(0) var<uniform> light: Light;
fn tinted(color: vec3f) -> vec3f {
  let length = length(color);
  return color * light.color * length;
}
@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return vec4f(tinted(position.xyz), SCALE);
}`;

test('a minified shader keeps the names that scripts and WGSL itself know', () => {
  assert.equal(
    minify(SHADER),
    'override SCALE=1.;struct Light{color:vec3f,}@group(0)@binding(0)var<uniform>Ee:Light;' +
      'fn Et(e:vec3f)->vec3f{let t=length(e);return e*Ee.color*t;}' +
      '@fragment fn shade(@builtin(position)e:vec4f)->@location(0)vec4f{return vec4f(Et(e.xyz),SCALE);}',
  );
});

test('a file has one minified text in all its shaders, and a name that one takes from WGSL stays in all', () => {
  const file = (path, name, body) => ({ path, text: `fn ${name}(value: f32) -> f32 {\n  return ${body};\n}` });
  const shared = file('shared', 'halved', 'value / 2');
  assert.deepEqual(
    minifyTogether([
      [shared, file('a', 'sign', 'halved(value)')],
      [file('b', 'other', 'sign(value)'), shared],
    ]),
    [
      ['fn Ee(e:f32)->f32{return e/2;}', 'fn sign(e:f32)->f32{return Ee(e);}'],
      ['fn Et(e:f32)->f32{return sign(e);}', 'fn Ee(e:f32)->f32{return e/2;}'],
    ],
  );
});

test('the statement after a comment with a URL stays', () => {
  assert.equal(minify('override A = 1; /* https://x.y */ override B = 2;'), 'override A=1;override B=2;');
});

test('a name means what is in scope where it stands', () => {
  const shader = `const size = 4; fn f(step: i32) -> i32 { var sum = size; { let size = size + step; sum += size; }
    for (var size = 0; size < 2; size++) { if true { sum += size; } sum -= size; } return sum + size + e; }`;
  assert.equal(
    minify(shader),
    'const Ee=4;fn Et(t:i32)->i32{var n=Ee;{let s=Ee+t;n+=s;}for(var s=0;s<2;s++){if true{n+=s;}n-=s;}return n+Ee+e;}',
  );
});

test("the words of attributes and directives stay, though the shader's own names are the same", () => {
  const shader = 'diagnostic(off, derivative_uniformity); const off = 1; const flat = 2; const size = 3;';
  assert.equal(
    minify(`${shader} struct S { @location(off) @interpolate(flat) @size(size) flat: u32 }`),
    'diagnostic(off,derivative_uniformity);const Ee=1;const Et=2;const En=3;' +
      'struct S{@location(Ee)@interpolate(flat)@size(En)flat:u32}',
  );
});

test('an import may stand inside a function', () => {
  const stretches = ['fn f(value: f32) -> f32 { return', 'value', '; }'].map((text) => ({ path: text, text }));
  assert.equal(minifyTogether([stretches])[0].join(''), 'fn Ee(e:f32)->f32{return e;}');
});

test('no two tokens fuse, whatever their order', () => {
  const symbols = '- -- -> -= + ++ * / % & && | || < << <= <<= > >> >= >>= = == ! != ~ ^ . , ( )'.split(' ');
  const words = '0 1. .5 1e-3 2e+4f 0x1e 0x1.8p-2 7u e x _ größe'.split(' ');
  const { pick } = dice(1);
  for (let round = 0; round < 2000; round++) {
    const tokens = Array.from({ length: 6 }, () => pick(pick([symbols, symbols, words])));
    assert.deepEqual(textsOf(minify(tokens.join(' '))), tokens);
  }
});

test("comments and layout change nothing, in the engine's own shaders too", () => {
  const paths = [...minifiedShaders().keys()];
  const random = dice(2);
  const shaders = [...Array(50).fill(SHADER), ...Array.from({ length: 4 }, () => composeWgsl(random.pick(paths)))];
  for (const shader of shaders) assert.equal(minify(withNoise(textsOf(shader), random)), minify(shader));
});

test('an import counts wherever it stands, but not in a comment', (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'b.wgsl'), 'const B = 1; // with no line break after it');
  const comments = '/* /* */\n#import "./none.wgsl"\n*/ // #import "./none.wgsl"\n';
  writeFileSync(
    join(folder, 'a.wgsl'),
    `${comments}  #import "./b.wgsl" const A = B; // A reason.\r\n#import "./b.wgsl"`,
  );
  assert.equal(textsOf(composeWgsl(join(folder, 'a.wgsl'))).join(' '), 'const B = 1 ; const A = B ;');
});

test("a script's constants are put in, but not in comments", (t) => {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'a.ts'), 'export const LOW = -1;');
  const shader = '#import "./a.ts" as a // A reason.\n/* #import "./none.ts" as a */ const A = 2-a::LOW; // std::min';
  writeFileSync(join(folder, 'a.wgsl'), shader);
  assert.equal(textsOf(composeWgsl(join(folder, 'a.wgsl'))).join(' '), 'const A = 2 - ( - 1 ) ;');
});

test('what is no WGSL is refused, with its file and line', () => {
  assert.throws(() => minify('const A = 1;\n/* /* */'), /a\.wgsl has a comment that is never closed in line 2\./);
  assert.throws(() => minify('\n\nconst A = $;'), /a\.wgsl has a stray "\$" in line 3\./);
});
