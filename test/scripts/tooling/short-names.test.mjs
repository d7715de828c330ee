import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { withShortPrivateNames } from '../../../scripts/tooling/private-names.mjs';
import { stripTypes } from '../../../scripts/tooling/typescript.mjs';
import { minifyTogether } from '../../../scripts/tooling/minify-wgsl.mjs';

const SOURCE = `
  class Base<T> {
    private first = 1;
    private keyed = 2;
    protected opened = 3;
    constructor(protected readonly handed: T, readonly shown = { handed }) {}
    protected hook(): number { return 4; }
    sum(other: Base<T>) {
      const { first, handed: e } = this;
      return [first, e, other.first, this['keyed'], this.hook(), { first }.first];
    }
  }
  export class Derived extends Base<number> {
    override opened = 5;
    private second = 6;
    protected override hook() { return this.second + this.handed; }
  }
  class Assigned {
    private loose = 0;
    read() { return Object.assign(this, { loose: 8 }) && this.loose; }
  }
  class Inner {
    unseen = 9;
    asData = 10;
  }
  const data: { asData: number } = new Inner();
  const made = new Derived(7);
  export const members = [...Object.keys(made), ...Object.keys(data)];
  export default [made.sum(made), made.shown, made.opened, new Assigned().read(), new Inner().unseen, data.asData];`;

const run = async (source) =>
  import(`data:text/javascript,${encodeURIComponent((await stripTypes(source, 'a.ts', false)).code)}`);

test('short private names change nothing that can be seen from outside', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'names-'));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'a.ts'), SOURCE);
  writeFileSync(join(folder, 'tsconfig.json'), '{ "compilerOptions": { "lib": ["es2015"], "types": [] } }');
  const [short] = withShortPrivateNames(join(folder, 'tsconfig.json'), ['a.ts']).values();
  const [before, after] = await Promise.all([SOURCE, short].map(run));
  assert.deepEqual(after.default, before.default);
  assert.deepEqual(after.members.filter((name) => name.length > 3).sort(), ['asData', 'keyed', 'opened', 'shown']);
});

test('a minified shader keeps the names that scripts and WGSL itself know', () => {
  const shader = `override SCALE = 1.0;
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
  assert.equal(
    minifyTogether([[{ path: 'a', text: shader }]]).join(),
    'override SCALE=1.0;struct Light{color:vec3f,}@group(0)@binding(0)var<uniform>Aa:Light;' +
      'fn Ab(e:vec3f)->vec3f{let length=length(e);return e*Aa.color*length;}' +
      '@fragment fn shade(@builtin(position)e:vec4f)-> @location(0)vec4f{return vec4f(Ab(e.xyz),SCALE);}',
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
      ['fn Aa(e:f32)->f32{return e/2;}', 'fn sign(e:f32)->f32{return Aa(e);}'],
      ['fn Ab(e:f32)->f32{return sign(e);}', 'fn Aa(e:f32)->f32{return e/2;}'],
    ],
  );
});
