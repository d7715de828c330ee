// A model is a list of parts, each `{ geometry, finish }`. Models stand on y = 0 and face +Z, as glTF has it.
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMaterialsEmissiveStrength, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import * as THREE from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** Turns parts by degrees about X, Y and Z, then moves them. */
export function moved(parts, position, rotation = [0, 0, 0]) {
  const euler = new THREE.Euler(...rotation.map(THREE.MathUtils.degToRad), 'YXZ');
  const matrix = new THREE.Matrix4().makeRotationFromEuler(euler).setPosition(...position);
  return [parts].flat(Infinity).map(({ geometry, finish }) => ({ geometry: geometry.applyMatrix4(matrix), finish }));
}

const part = (geometry, finish, position = [0, 0, 0], rotation) => moved({ geometry, finish }, position, rotation);

export const box = (finish, size, ...place) => part(new THREE.BoxGeometry(...size), finish, ...place);

export const rounded = (finish, size, radius, ...place) =>
  part(new RoundedBoxGeometry(...size, radius > 0.03 ? 2 : 1, radius), finish, ...place);

export function blob(finish, radii, ...place) {
  const [around, down] = Math.max(...radii) > 0.3 ? [10, 6] : Math.min(...radii) > 0.03 ? [12, 6] : [6, 6];
  return part(new THREE.SphereGeometry(1, around, down).scale(...radii), finish, ...place);
}

/** A cone or a cylinder, standing on its position. */
export function rod(finish, [bottom, top], height, ...place) {
  const sides = Math.max(bottom, top) > 0.06 ? 24 : 6;
  return part(new THREE.CylinderGeometry(top, bottom, height, sides).translate(0, height / 2, 0), finish, ...place);
}

/** `profile` is radius, height, radius, height and so on, from the bottom up. */
export const turned = (finish, profile, ...place) =>
  part(new THREE.LatheGeometry(pointsOf(profile), 18), finish, ...place);

const pointsOf = (profile) => profile.flatMap((radius, i) => (i % 2 ? [] : new THREE.Vector2(radius, profile[i + 1])));

/** A lump with flat faces. `between` is a seeded random source. */
export function rock(finish, radii, between, ...place) {
  const lump = new THREE.IcosahedronGeometry(1, Math.max(...radii) > 0.5 ? 1 : 0);
  const geometry = mergeVertices(lump.deleteAttribute('normal').deleteAttribute('uv'));
  geometry.attributes.position.array.forEach(
    (value, i, all) => (all[i] = (value + between(-0.16, 0.16)) * radii[i % 3]),
  );
  return part(faceted(geometry), finish, ...place);
}

/** As `turned`, with a few flat sides. */
export const shard = (finish, profile, ...place) =>
  part(faceted(new THREE.LatheGeometry(pointsOf(profile), 6)), finish, ...place);

/** The upper half of a ring about Z. */
export function arch(finish, [inner, outer], depth, ...place) {
  const profile = [inner, -depth / 2, outer, -depth / 2, outer, depth / 2, inner, depth / 2, inner, -depth / 2];
  const sides = [0, 2, 4, 6].map(
    (at) => new THREE.LatheGeometry(pointsOf(profile.slice(at, at + 4)), 20, Math.PI / 2, Math.PI),
  );
  return part(mergeGeometries(sides).rotateX(Math.PI / 2), finish, ...place);
}

/** A level hoop. */
export const hoop = (finish, radius, thickness, ...place) =>
  part(new THREE.TorusGeometry(radius, thickness, 5, 20).rotateX(Math.PI / 2), finish, ...place);

function faceted(geometry) {
  const flat = geometry.toNonIndexed();
  flat.computeVertexNormals();
  return flat;
}

export const times = (count, build) => Array.from({ length: count }, (_, index) => build(index));

/** Builds something at each of the four corners `±x`, `±z`. */
export const corners = (x, z, build) => [-x, x].map((atX) => [-z, z].map((atZ) => build(atX, atZ)));

/** Parts that a page can move: they become a named node, whose origin is at `pivot`. */
export const joint = (name, pivot, parts) => ({ name, pivot, parts });

export async function toGlb(name, parts) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const materials = new Map();
  const createNode = ({ name, pivot, parts }) => {
    const mesh = document.createMesh(name);
    const node = document.createNode(name).setTranslation(pivot).setMesh(mesh);
    const all = parts.flat(Infinity);
    for (const child of all.filter((each) => each.pivot)) node.addChild(createNode(child));
    for (const finish of new Set(all.flatMap((each) => each.finish ?? []))) {
      const pieces = all.filter((each) => each.finish === finish).map(({ geometry }) => geometry.deleteAttribute('uv'));
      const { attributes, index } = mergeGeometries(pieces.map((geometry) => mergeVertices(geometry)));
      if (!materials.has(finish)) materials.set(finish, createMaterial(document, finish));
      const primitive = document
        .createPrimitive()
        .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
        .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
        .setIndices(accessor('SCALAR', index.array));
      mesh.addPrimitive(primitive.setMaterial(materials.get(finish)));
    }
    return node;
  };
  document.getRoot().setDefaultScene(document.createScene().addChild(createNode(joint(name, [0, 0, 0], parts))));

  document.createExtension(KHRMeshQuantization).setRequired(true);
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method: 'filter' });
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions([EXTMeshoptCompression, KHRMaterialsEmissiveStrength, KHRMeshQuantization])
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}

export function createMaterial(document, { name, color, roughness = 0.85, metalness = 0, glow, thin = false }) {
  const linear = (hex) => new THREE.Color(hex).toArray();
  const material = document
    .createMaterial(name)
    .setBaseColorFactor([...linear(color), 1])
    .setRoughnessFactor(roughness)
    .setMetallicFactor(metalness)
    .setDoubleSided(thin);
  if (!glow) return material;
  const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
  return material
    .setEmissiveFactor(linear(glow.color))
    .setExtension(strength.extensionName, strength.setEmissiveStrength(glow.strength));
}
