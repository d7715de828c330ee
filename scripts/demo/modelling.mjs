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
export function turned(finish, profile, ...place) {
  const points = profile.flatMap((radius, i) => (i % 2 ? [] : new THREE.Vector2(radius, profile[i + 1])));
  return part(new THREE.LatheGeometry(points, 18), finish, ...place);
}

/** Builds something at each of the four corners `±x`, `±z`. */
export const corners = (x, z, build) => [-x, x].map((atX) => [-z, z].map((atZ) => build(atX, atZ)));

export async function toGlb(name, parts) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const mesh = document.createMesh(name);
  const all = parts.flat(Infinity);
  for (const finish of new Set(all.map((each) => each.finish))) {
    const pieces = all.filter((each) => each.finish === finish).map(({ geometry }) => geometry.deleteAttribute('uv'));
    const { attributes, index } = mergeGeometries(pieces.map((geometry) => mergeVertices(geometry)));
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', attributes.position.array))
      .setAttribute('NORMAL', accessor('VEC3', attributes.normal.array))
      .setIndices(accessor('SCALAR', index.array));
    mesh.addPrimitive(primitive.setMaterial(createMaterial(document, finish)));
  }
  document.getRoot().setDefaultScene(document.createScene().addChild(document.createNode(name).setMesh(mesh)));

  document.createExtension(KHRMeshQuantization).setRequired(true);
  document.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method: 'filter' });
  await MeshoptEncoder.ready;
  return new NodeIO()
    .registerExtensions([EXTMeshoptCompression, KHRMaterialsEmissiveStrength, KHRMeshQuantization])
    .registerDependencies({ 'meshopt.encoder': MeshoptEncoder })
    .writeBinary(document);
}

function createMaterial(document, { name, color, roughness = 0.85, metalness = 0, glow, thin = false }) {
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
