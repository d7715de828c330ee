import { Body } from '../../engine/world/body.ts';
import { DEFAULT_MATERIAL } from '../../engine/graphics/materials/material.ts';
import { meshOfParts } from '../../engine/world/mesh.ts';

export const flatMap = (...rgb) => ({
  image: { kind: 'levels', format: 'rgba8unorm', width: 1, height: 1, levels: [Uint8Array.of(...rgb, 255)] },
});

/** A square of 4 m, a metre above the floor, with the top of its image toward -Z. */
export function addSheet(scene, material, extra = {}) {
  const mesh = meshOfParts([
    {
      positions: Float32Array.of(-2, 1, -2, 2, 1, -2, -2, 1, 2, 2, 1, 2),
      normals: Float32Array.of(0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0),
      uvs: [Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1)],
      indices: Uint32Array.of(0, 2, 1, 1, 2, 3),
      ...extra,
    },
  ]);
  const materials = [{ ...DEFAULT_MATERIAL, color: [1, 1, 1], specular: 0, ...material }];
  return new Body(scene.engine.world, { geometry: mesh, materials });
}
