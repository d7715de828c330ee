import { LightProbeGrid } from 'three/addons/lighting/LightProbeGrid.js';
import * as THREE from 'three/webgpu';
import { capture, copyScene } from './three-copy.js';

/**
 * Bakes a `LightProbeGrid` over the bounds of a copy of a `<meep-scene>`.
 * Gives the seconds of the bake alone, its shaders' compiling included, and the picture as a capture.
 */
export async function bakeProbeGrid(tags, spacing, pixels) {
  const three = await copyScene(tags, pixels);
  const { renderer, scene, bounds, sphere } = three;
  const size = bounds.getSize(new THREE.Vector3()).toArray();
  const grid = new LightProbeGrid(...size, ...size.map((side) => Math.max(1, Math.round(side / spacing))));
  grid.position.copy(sphere.center);
  scene.add(grid);
  const start = performance.now();
  grid.bake(renderer, scene, { bounces: 4, near: 0.02 });
  await three.finished();
  const seconds = (performance.now() - start) / 1000;
  const picture = await capture(three, pixels, three.draw);
  grid.dispose();
  three.dispose();
  return { seconds, picture };
}
