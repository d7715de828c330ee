// Saved files hold these numbers, so any change to how they are made turns all saved light stale.
import { boxRadius } from '../../../core/box.ts';
import { clamp } from '../../../core/scalar.ts';
import type { TimeSlices } from '../../../core/time-slices.ts';
import { Fingerprint, Hash, STEPS } from '../../../saved/hash.ts';
import { partCount, type Body } from '../../../world/body.ts';
import type { Light } from '../../../world/light.ts';
import type { Mesh } from '../../../world/mesh.ts';
import { shapeSize } from '../../../world/shape.ts';
import { DEFAULT_MATERIAL, type Material } from '../../materials/material.ts';
import type { Texture, TextureImage } from '../../materials/texture.ts';

/** Colours and strengths are rounded to about a part in 1,600, or to a millionth if they are under a thousandth. */
const AMOUNT_STEPS = Math.PI * 2 ** 9;
const SMALL_AMOUNT = 1e-3;
/** Directions, colours and texture coordinates of vertices. */
const VERTEX_STEPS = Math.PI * 2 ** 10;

/** Rays find the real occlusion, and nothing reads a name. */
const IGNORED = ['name', 'occlusionMap', 'occlusionStrength'];

const meshHashes = new WeakMap<Mesh, Hash>();
const materialHashes = new WeakMap<Material, Hash>();

const addHash = (hash: Hash, { low, high }: Hash): void => hash.addRounded([low, high], 1);

function addAmounts(hash: Hash, amounts: readonly number[]): void {
  const scaled = amounts.map((amount) => Math.asinh(clamp(amount, -1e30, 1e30) / SMALL_AMOUNT));
  hash.addRounded(scaled, AMOUNT_STEPS);
}

/** By its file, since browsers decode one to different pixels, and each GPU has compressed formats of its own. */
function addImage(hash: Hash, { mark = 0, use }: TextureImage): void {
  hash.addWord(mark);
  if (use?.kind === 'roughness' && use.replaces) addImage(hash, use.replaces);
}

function addTexture(hash: Hash, { image, wrap = ['repeat', 'repeat'], uvSet = 0, transform }: Texture): void {
  addImage(hash, image);
  hash.addText(wrap.join());
  hash.addRounded([uvSet, ...(transform ?? [1, 0, 0, 0, 1, 0])]);
}

/** What is at its default adds nothing, so that a property which a later kit gains turns no file stale. */
function hashMaterial(material: Material): Hash {
  const hash = new Hash();
  for (const name of (Object.keys(material) as (keyof Material)[]).sort()) {
    const value = material[name] ?? null;
    if (value === null || IGNORED.includes(name)) continue;
    const own = hashValue(value);
    const fallback = hashValue(DEFAULT_MATERIAL[name] ?? '');
    if (own.low === fallback.low && own.high === fallback.high) continue;
    hash.addText(name);
    addHash(hash, own);
  }
  materialHashes.set(material, hash);
  return hash;
}

function hashValue(value: NonNullable<Material[keyof Material]>): Hash {
  const hash = new Hash();
  if (typeof value === 'number') addAmounts(hash, [value]);
  else if (typeof value !== 'object') hash.addText(String(value));
  else if ('image' in value) addTexture(hash, value);
  else addAmounts(hash, value);
  return hash;
}

async function hashMesh(mesh: Mesh, slices: TimeSlices): Promise<Hash> {
  const hash = new Hash();
  // By its own size, since a mesh may be in any unit.
  const steps = STEPS / boxRadius(mesh.bounds);
  for (const { mode, positions, indices, normals, colors, uvs = [] } of mesh.primitives) {
    hash.addWord(mode === 'triangles' ? indices.length : -1);
    if (mode !== 'triangles') continue;
    await hash.addMany(positions, steps, slices);
    await hash.addMany(indices, 1, slices);
    for (const numbers of [normals, colors, ...uvs]) {
      hash.addWord(numbers?.length ?? 0);
      if (numbers) await hash.addMany(numbers, VERTEX_STEPS, slices);
    }
  }
  meshHashes.set(mesh, hash);
  return hash;
}

/** 64 bits that stand for the bodies' shapes, places and looks, whatever their order. */
export async function fingerprintOfBodies(bodies: Iterable<Body>, slices: TimeSlices): Promise<bigint> {
  const sum = new Fingerprint();
  for (const body of bodies) {
    const { surface, node, flags } = body;
    const hash = new Hash();
    hash.addText(surface.kind);
    hash.addRounded([...node.matrix, Number(flags.gi), Number(flags.shadows)]);
    if (surface.kind === 'mesh') {
      addHash(hash, meshHashes.get(surface) ?? (await hashMesh(surface, slices)));
      addAmounts(hash, [boxRadius(surface.bounds)]);
    } else hash.addRounded(shapeSize(surface));
    for (let part = 0; part < partCount(surface); part++) {
      const material = body.materialOf(part);
      addHash(hash, materialHashes.get(material) ?? hashMaterial(material));
    }
    sum.add(hash);
    if (slices.due) await slices.next();
  }
  return sum.value;
}

/** Only what a light of its type makes use of counts. */
export function fingerprintOfLights(lights: Iterable<Light>): bigint {
  const sum = new Fingerprint();
  for (const light of lights) {
    const { type, color, intensity, range, angle, innerAngle, radius, shadows } = light.settings;
    const hash = new Hash();
    hash.addText(type);
    addAmounts(hash, [...color.map((channel) => channel * intensity), radius, Number(shadows)]);
    if (type !== 'point') hash.addRounded(light.worldDirection());
    if (type !== 'directional') {
      hash.addRounded(light.node.worldPosition());
      addAmounts(hash, type === 'spot' ? [range, angle, innerAngle] : [range]);
    }
    sum.add(hash);
  }
  return sum.value;
}
