import * as THREE from 'three/webgpu';
import { radiance } from '../../elements/base/color.ts';
import { threeScene } from './three-scene.js';

const colorOf = (value, intensity = 1) => new THREE.Color(...radiance(value)).multiplyScalar(intensity);

function geometryOf({ localName, size, radius, height }) {
  if (localName === 'meep-cylinder') return new THREE.CylinderGeometry(radius, radius, height, 48);
  return radius ? new THREE.SphereGeometry(radius, 48, 24) : new THREE.BoxGeometry(...size);
}

function meshOf(tag, glossy) {
  const geometry = geometryOf(tag);
  const emissive = colorOf(tag.emissive, tag.emissiveIntensity);
  const { roughness, metalness, specular: specularIntensity } = tag;
  const color = colorOf(tag.color);
  const material = glossy
    ? new THREE.MeshPhysicalNodeMaterial({ color, emissive, roughness, metalness, specularIntensity })
    : new THREE.MeshLambertNodeMaterial({ color, emissive });
  const mesh = new THREE.Mesh(geometry, material);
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

/** The picture that `draw` makes, in the form of a capture. */
export async function capture({ renderer }, [width, height], draw) {
  const target = new THREE.RenderTarget(width, height, { type: THREE.HalfFloatType, samples: 4 });
  renderer.setRenderTarget(target);
  await draw();
  const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height);
  return { width, height, data: Float32Array.from(halves, THREE.DataUtils.fromHalfFloat) };
}

/** Copies a `<meep-scene>` of plain shapes and lights to three.js. Unless `glossy`, every surface is matt. */
export async function copyScene(tags, [width, height], glossy = false) {
  const eye = tags.querySelector('meep-camera');
  const three = await threeScene(width, height, eye.fov);
  const { scene, camera } = three;
  camera.position.fromArray(eye.position);
  camera.lookAt(...eye.lookAt);
  scene
    .clear()
    .add(...Array.from(tags.querySelectorAll('meep-box, meep-sphere, meep-cylinder'), (tag) => meshOf(tag, glossy)));
  scene.background = colorOf(tags.sky, tags.skyIntensity);
  const bounds = new THREE.Box3().setFromObject(scene);
  const sphere = bounds.getBoundingSphere(new THREE.Sphere());
  for (const tag of tags.querySelectorAll('meep-light')) scene.add(...lightOf(tag, sphere));
  return { ...three, bounds, sphere };
}
