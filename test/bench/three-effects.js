// three.js's live bounced light and reflections, each as a pipeline over one pass of its scene.
import { vxgi } from 'three/addons/lighting/vxgi/VXGINode.js';
import { ssgi } from 'three/addons/tsl/display/SSGINode.js';
import { ssr } from 'three/addons/tsl/display/SSRNode.js';
import { traa } from 'three/addons/tsl/display/TRAANode.js';
import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';

function surfacesOf({ scene, camera }) {
  const { diffuseColor, metalness, normalView, output, roughness, vec4, velocity } = TSL;
  // TRAA takes the place of MSAA.
  const pass = TSL.pass(scene, camera, { samples: 0 });
  const albedo = vec4(diffuseColor.rgb, metalness);
  pass.setMRT(TSL.mrt({ output, albedo, normal: vec4(normalView, roughness), velocity }));
  // WebGPU promises only 32 bytes a pixel.
  pass.getTexture('albedo').type = THREE.UnsignedByteType;
  const names = ['output', 'depth', 'albedo', 'normal', 'velocity'];
  return Object.fromEntries(names.map((name) => [name, pass.getTextureNode(name)]));
}

function pipelineOf({ renderer, camera }, { output, depth, albedo, velocity }, gi, reflection = TSL.vec3(0)) {
  const sky = TSL.uniform(new THREE.Color(0));
  // Neither node sees the sky, so its light is that of an open place, dimmed by their occlusion.
  const light = gi.getGINode().rgb.div(Math.PI).add(sky.mul(gi.getAONode().r));
  const bounced = light.mul(albedo.rgb.mul(albedo.a.oneMinus())).mul(depth.r.lessThan(1).toFloat());
  const lit = TSL.vec4(output.rgb.add(bounced).add(reflection), 1);
  return { gi, sky, pipeline: new THREE.RenderPipeline(renderer, traa(lit, depth, velocity, camera)) };
}

/** `SSGINode` at its default quality, which is its lowest, with `SSRNode` and `TRAANode`. */
export function screenSpace(three) {
  const { camera } = three;
  const surfaces = surfacesOf(three);
  const { output, depth, albedo, normal } = surfaces;
  const gi = ssgi(output, depth, normal, camera);
  const mirrored = ssr(output, depth, normal, { camera, metalnessNode: albedo.a, roughnessNode: normal.a });
  mirrored.maxDistance.value = 10;
  return pipelineOf(three, surfaces, gi, mirrored.rgb.mul(albedo.rgb).mul(albedo.a));
}

/** `VXGINode` at 64 voxels, 8 cones and 2 bounces, with `TRAANode`. */
export function voxelCones(three) {
  const surfaces = surfacesOf(three);
  const gi = vxgi(surfaces.depth, surfaces.normal, three.scene, three.camera, 64);
  gi.coneCount.value = 8;
  gi.bounces = 2;
  return pipelineOf(three, surfaces, gi);
}
