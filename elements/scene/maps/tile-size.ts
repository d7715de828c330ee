// What `texture-repeat` and `texture-size` make of a material, given what it lies on.
import * as mat4 from '../../../engine/core/mat4.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import { hasMaps, type Material } from '../../../engine/graphics/materials/material.ts';
import type { Primitive } from '../../../engine/world/mesh.ts';
import type { NodeObserver, WorldNode } from '../../../engine/world/node.ts';
import { imageSizeOn } from '../../../engine/world/tiling/image-size.ts';
import type { SurfaceValues } from '../material-attributes.ts';
import { tiled } from './lay-maps.ts';

/** The width and height of a tile in metres, if the material is tiled by size. */
export function tileSizeOf({ textureSize: size }: SurfaceValues, material: Material): readonly number[] | null {
  if (!size || !hasMaps(material)) return null;
  return typeof size === 'number' ? [size, size] : size;
}

/** `staysWithin` says that the texture coordinates are all from 0 to 1. */
export const repeated = (material: Material, values: SurfaceValues, staysWithin: boolean): Material =>
  values.isWritten('textureRepeat') ? tiled(material, () => values.textureRepeat, staysWithin) : material;

/** For texture coordinates that are lengths, in `unit`s of metres. */
export const sized = (material: Material, size: readonly number[], unit = 1): Material =>
  tiled(material, () => size.map((metres) => unit / metres));

/** For a mesh's own texture coordinates, over which the size is right on average. */
export const sizedOn = (material: Material, size: readonly number[], primitive: Primitive, scale: Vec3): Material =>
  tiled(material, (map) => imageSizeOn(primitive, map, scale).map((metres, axis) => metres / size[axis]));

/** How a node stretches each of its axes. It is rounded, so that turning the node does not change it. */
export const worldScale = ({ matrix }: WorldNode): Vec3 =>
  [0, 1, 2].map((axis) => Number(vec3.length(mat4.column([0, 0, 0], matrix, axis)).toPrecision(6))) as Vec3;

const watchers = new WeakMap<WorldNode, Map<unknown, NodeObserver>>();

/** Calls `rescaled` once the node's scale in the world has changed. It replaces the last call with this `key`. */
export function watchScale(node: WorldNode, key: unknown, rescaled: (() => void) | null): void {
  const last = watchers.get(node)?.get(key);
  if (last) node.unobserve(last);
  if (!rescaled) return void watchers.get(node)?.delete(key);
  const scale = worldScale(node);
  // A scale that is not a number never equals itself.
  const observer = { nodeChanged: () => worldScale(node).some((x, axis) => !Object.is(x, scale[axis])) && rescaled() };
  watchers.set(node, (watchers.get(node) ?? new Map<unknown, NodeObserver>()).set(key, observer));
  node.observe(observer);
}
