// The WGSL that follows from the description of a material. Shaders `#import` these texts by name while they are
// composed (see scripts/tooling/wgsl.mjs), so no page fetches this script.
import { CORE_MAPS, VALUES } from '../../materials/material.ts';
import type { MapProperty } from '../../materials/property.ts';
import { structLayout } from '../struct-layout.ts';
import { constantName, MAP_SLOTS, NO_MAP, TRACED_MAPS } from '../maps/map-slots.ts';

interface Member {
  readonly name: string;
  readonly type: 'f32' | 'vec3f' | 'u32';
}

/** A `vec3f` is aligned to four words, so a number follows each to fill the gap. */
function packedMembers(): Member[] {
  const numbers = VALUES.flatMap(([name, property]): Member[] =>
    property.kind === 'factor' ? [{ name: property.stored?.name ?? name, type: 'f32' }] : [],
  );
  const colors = VALUES.flatMap(([name, { kind }]): Member[] =>
    kind === 'color' ? [{ name, type: 'vec3f' }, ...numbers.splice(0, 1)] : [],
  );
  return [...colors, ...numbers, { name: 'flags', type: 'u32' }];
}

const MEMBERS = packedMembers();
const FLAGS = VALUES.filter(([, { kind }]) => kind === 'flag');
const SLOTS = Array.from({ length: MAP_SLOTS }, (_, slot) => slot);

const lines = <T>(items: readonly T[], line: (item: T, index: number) => string): string => items.map(line).join('\n');

/** A member at a time, since a software adapter loads all of a struct even if little of it is used. */
const loaded = (member: (member: Member) => string): string => `Material(${MEMBERS.map(member).join(', ')})`;

/** The statements that multiply `material` by one map, whose texel is given by an expression. */
const scaling = ({ scales = {} }: MapProperty, texel: string): string =>
  `let texel = ${texel}; ${Object.entries(scales)
    .map(([name, channels]) => `material.${name} *= texel.${channels};`)
    .join(' ')}`;

export const record = `
struct Material {
${lines(MEMBERS, ({ name, type }) => `  ${name}: ${type},`)}
}

${lines(FLAGS, ([name], i) => `const MATERIAL_${constantName(name)} = ${2 ** i}u;`)}
`;

export const instanceLoader = `
fn instanceMaterial(index: u32) -> Material {
  let stored = &instances[index].material;
  return ${loaded(({ name }) => `(*stored).${name}`)};
}
`;

export const tracedLoader = `
fn tracedMaterial(index: u32) -> Material {
  let stored = &tracedInstances[index].material;
  return ${loaded(({ name }) => `(*stored).${name}`)};
}
`;

const LAYOUT = structLayout<string>(record, 'Material');

function fromWords({ name, type }: Member): string {
  const word = (i: number): string => `materialWord(first + ${LAYOUT[name] + i}u)`;
  return type === 'u32' ? word(0) : `bitcast<${type}>(${type === 'f32' ? word(0) : `vec3u(${[0, 1, 2].map(word)})`})`;
}

/** For records that share a buffer of words with other things. The importer declares `materialWord`. */
export const wordLoader = `
fn materialInWords(index: u32, start: u32) -> Material {
  let first = start + ${LAYOUT.length}u * index;
  return ${loaded(fromWords)};
}
`;

function fromTexels({ name, type }: Member): string {
  const [texel, first] = [LAYOUT[name] >> 2, LAYOUT[name] & 3];
  return `bitcast<${type}>(texel${texel}.${'xyzw'.slice(first, first + (type === 'vec3f' ? 3 : 1))})`;
}

const TEXELS = Array.from({ length: LAYOUT.length / 4 }, (_, texel) => texel);

/** For instances in a texture, each after the three rows of its transform. The importer declares `instanceTexel`. */
export const texelLoader = `
const INSTANCE_TEXELS = ${3 + TEXELS.length}u;

fn instanceMaterial(index: u32) -> Material {
${lines(TEXELS, (texel) => `  let texel${texel} = instanceTexel(index, ${3 + texel}u);`)}
  return ${loaded(fromTexels)};
}
`;

export const mapSlots = `
const MAP_SLOTS = ${MAP_SLOTS}u;
const NO_MAP = ${NO_MAP}u;

${lines(CORE_MAPS, ([name]) => `override ${constantName(name)} = ${NO_MAP}u;`)}

${lines(SLOTS, (slot) => `@group(1) @binding(${1 + 2 * slot}) var mapImage${slot}: texture_2d<f32>;`)}
${lines(SLOTS, (slot) => `@group(1) @binding(${2 + 2 * slot}) var mapSampler${slot}: sampler;`)}

fn sampleSlot(slot: u32, uv: vec2f) -> vec4f {
${lines(SLOTS, (slot) => `  if (slot == ${slot}u) { return textureSample(mapImage${slot}, mapSampler${slot}, uv); }`)}
  return vec4f(1.0);
}

fn withMaps(factors: Material, uvs: MapUvs) -> Material {
  var material = factors;
${lines(CORE_MAPS, ([name, map]) => {
  const slot = constantName(name);
  // WebKit refuses an override that is not used, and a pass need not read every map.
  if (!map.scales) return `  _ = ${slot};`;
  return `  if (${slot} != NO_MAP) { ${scaling(map, `mapTexel(${slot}, uvs)`)} }`;
})}
  return material;
}
`;

export const tracedMaps = `
${lines(TRACED_MAPS, ([name], i) => `const TRACED_${constantName(name)} = ${i}u;`)}

fn withTracedMaps(factors: Material, spot: TracedSpot) -> Material {
  var material = factors;
${lines(TRACED_MAPS, ([name, map]) => {
  if (!map.scales) return '';
  const atlas = map.srgb ? 'tracedColors' : 'tracedData';
  return `  { ${scaling(map, `tracedTexel(${atlas}, TRACED_${constantName(name)}, spot)`)} }`;
})}
  return material;
}
`;
