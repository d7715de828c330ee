import { LightProbeGrid } from 'three/addons/lighting/LightProbeGrid.js';
import * as THREE from 'three/webgpu';
import { radiance } from '../../elements/base/color.ts';
import { threeScene } from './three-scene.js';

const colorOf = (value, intensity = 1) => new THREE.Color(...radiance(value)).multiplyScalar(intensity);

function meshOf(tag) {
  const geometry = tag.radius ? new THREE.SphereGeometry(tag.radius, 48, 24) : new THREE.BoxGeometry(...tag.size);
  const emissive = colorOf(tag.emissive, tag.emissiveIntensity);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertNodeMaterial({ color: colorOf(tag.color), emissive }));
  mesh.position.fromArray(tag.position);
  mesh.rotation.set(...tag.rotation.map(THREE.MathUtils.degToRad), 'YXZ');
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

function lightOf(tag, { center, radius }) {
  const light = new (tag.type === 'point' ? THREE.PointLight : THREE.DirectionalLight)(
    colorOf(tag.color),
    tag.intensity,
  );
  light.castShadow = true;
  light.shadow.mapSize.setScalar(1024);
  if (tag.type === 'point') {
    light.position.fromArray(tag.position);
    light.shadow.camera.near = 0.05;
    return [light];
  }
  light.target.position.copy(center);
  light.position
    .fromArray(tag.direction)
    .setLength(-2 * radius)
    .add(center);
  Object.assign(light.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
  return [light, light.target];
}

async function capture({ renderer, scene, camera }, width, height) {
  const target = new THREE.RenderTarget(width, height, { type: THREE.HalfFloatType, samples: 4 });
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  return { width, height, data: Float32Array.from(halves, THREE.DataUtils.fromHalfFloat) };
}

/**
 * Copies a `<meep-scene>` of boxes, spheres and lights to three.js, and bakes a `LightProbeGrid` over its bounds.
 * Gives the seconds of the bake alone, its shaders' compiling included, and the picture as a capture.
 */
export async function bakeProbeGrid(tags, spacing, [width, height]) {
  const eye = tags.querySelector('meep-camera');
  const three = await threeScene(width, height, eye.fov);
  const { renderer, scene, camera } = three;
  camera.position.fromArray(eye.position);
  camera.lookAt(...eye.lookAt);
  scene.clear().add(...Array.from(tags.querySelectorAll('meep-box, meep-sphere'), meshOf));
  scene.background = colorOf(tags.sky, tags.skyIntensity);
  const bounds = new THREE.Box3().setFromObject(scene);
  const sphere = bounds.getBoundingSphere(new THREE.Sphere());
  for (const tag of tags.querySelectorAll('meep-light')) scene.add(...lightOf(tag, sphere));

  const size = bounds.getSize(new THREE.Vector3()).toArray();
  const grid = new LightProbeGrid(...size, ...size.map((side) => Math.max(1, Math.round(side / spacing))));
  grid.position.copy(sphere.center);
  scene.add(grid);
  const start = performance.now();
  grid.bake(renderer, scene, { bounces: 4, near: 0.02 });
  await three.finished();
  const seconds = (performance.now() - start) / 1000;
  const picture = await capture(three, width, height);
  grid.dispose();
  three.dispose();
  return { seconds, picture };
}
