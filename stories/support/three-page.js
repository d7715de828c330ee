// An ordinary three.js page. The lines that name `acoustics` are all that its sound takes.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { openAcoustics } from '../../engine/index.ts';

const ROUTES = { direct: 'in a straight line', pathed: 'around a corner', none: 'nowhere' };
const INSIDE = [new THREE.Vector3(-4.7, 0, -2.7), new THREE.Vector3(4.7, 2, 2.7)];
const WIDE_OPEN = 1.75;

function solid(geometry, color, position, name = '') {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, name, roughness: 0.85 }));
  mesh.position.set(...position);
  return Object.assign(mesh, { castShadow: true, receiveShadow: true });
}

const box = (size, ...rest) => solid(new THREE.BoxGeometry(...size), ...rest);

/** Two rooms. The roof and the near walls stop sound, but are not drawn. */
function buildHouse() {
  const unseen = [
    box([10.4, 0.2, 6.4], 0, [0, 2.7, 0]),
    box([10.4, 2.6, 0.2], 0, [0, 1.3, 3.1]),
    box([0.2, 2.6, 6], 0, [5.1, 1.3, 0]),
  ];
  for (const { material } of unseen) material.visible = false;
  const floor = box([10.4, 0.2, 6.4], '#c9a47c', [0, -0.1, 0], 'boards');
  const house = new THREE.Group().add(
    floor,
    ...unseen,
    box([10.4, 2.6, 0.2], '#efe2cf', [0, 1.3, -3.1]),
    box([0.2, 2.6, 6], '#efe2cf', [-5.1, 1.3, 0]),
    box([0.2, 2.6, 3.9], '#c96f55', [0, 1.3, -1.05]),
    box([0.2, 2.6, 0.8], '#c96f55', [0, 1.3, 2.6]),
    box([0.2, 0.5, 1.3], '#c96f55', [0, 2.35, 1.55]),
    box([3, 0.02, 2.4], '#7d9a8c', [2.7, 0.01, -0.6], 'rug'),
    box([1.4, 0.8, 0.7], '#8a5f43', [-3.9, 0.4, 1.2], 'boards'),
  );
  return { house, floor };
}

function buildScene() {
  const { house, floor } = buildHouse();
  const door = new THREE.Group().add(box([0.06, 2.14, 1.34], '#2f7f86', [0, 1.05, 0.65]));
  door.position.set(0, 0, 0.9);
  const radio = new THREE.Group().add(
    box([0.7, 0.42, 0.3], '#e8a824', [0, 0, 0]),
    solid(new THREE.CylinderGeometry(0.14, 0.14, 0.32).rotateX(Math.PI / 2), '#3a2c22', [-0.14, 0, 0]),
  );
  radio.position.set(-3.9, 1.01, 1.2);
  const head = solid(new THREE.SphereGeometry(0.2), '#3f6fd8', [2.8, 1.5, -1]);
  head.add(solid(new THREE.CapsuleGeometry(0.24, 0.8), '#3f6fd8', [0, -0.85, 0]));
  const arrow = new THREE.ArrowHelper(undefined, undefined, 1.3, '#e8a824', 0.4, 0.25);
  const sun = Object.assign(new THREE.DirectionalLight('#fff0d8', 2.2), { castShadow: true });
  sun.position.set(3, 9, 6);
  Object.assign(sun.shadow.camera, { left: -7, right: 7, top: 7, bottom: -7 });
  sun.shadow.normalBias = 0.05;
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color('#30394a') });
  scene.add(house, door, radio, head.add(arrow), sun, new THREE.HemisphereLight('#dfe8ff', '#8a7560', 1.5));
  return { scene, house, floor, door, radio, head, arrow };
}

export async function startPage(host) {
  const { scene, house, floor, door, radio, head, arrow } = buildScene();

  // Seen from outside, so the ears are on a figure. In the first person, give it the camera.
  const acoustics = await openAcoustics({ listener: head });
  acoustics.add(door, { material: 'wood', dynamic: true });
  acoustics.play({ src: 'media/tune.wav', loop: true, distanceMin: 3 }, { at: radio });

  const camera = new THREE.PerspectiveCamera(38);
  camera.position.set(4.2, 8, 11);
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  renderer.domElement.style.display = 'block';
  host.prepend(renderer.domElement);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.set(0, 0.3, 0);
  controls.update();

  let [stale, opening, settings] = [true, 1, {}];
  const resizes = new ResizeObserver(() => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(host.clientWidth, host.clientHeight);
    camera.aspect = host.clientWidth / host.clientHeight;
    camera.zoom = Math.min(camera.aspect / 1.6, 1);
    camera.updateProjectionMatrix();
    stale = true;
  });
  resizes.observe(host);
  controls.addEventListener('change', () => (stale = true));

  async function describe() {
    const [{ route, transmission, direction }, reverb] = await Promise.all([
      acoustics.hear(radio),
      acoustics.reverbAt(),
    ]);
    arrow.setDirection(new THREE.Vector3(...direction));
    const loss = Math.round(-10 * Math.log10(Math.max(transmission[1], 1e-12)));
    const ring = reverb ? `, and the room rings for ${reverb.rt60[1].toFixed(1)} s` : '';
    host.querySelector('output').value = `The radio comes ${ROUTES[route]}, ${loss}\u00a0dB down${ring}.`;
    stale = true;
  }

  let pressed;
  renderer.domElement.addEventListener('pointerdown', (event) => (pressed = event));
  renderer.domElement.addEventListener('click', ({ offsetX, offsetY }) => {
    if (Math.hypot(offsetX - pressed.offsetX, offsetY - pressed.offsetY) > 4) return;
    const rays = new THREE.Raycaster();
    rays.setFromCamera({ x: (2 * offsetX) / host.clientWidth - 1, y: 1 - (2 * offsetY) / host.clientHeight }, camera);
    const [hit] = rays.intersectObjects([floor, door]);
    if (hit?.object === floor) head.position.set(hit.point.x, 1.5, hit.point.z).clamp(...INSIDE);
    else if (hit) opening = opening ? 0 : 1;
    void describe();
  });

  let before;
  door.rotation.y = -WIDE_OPEN;
  renderer.setAnimationLoop((now) => {
    if (!host.isConnected) {
      renderer.setAnimationLoop(null);
      resizes.disconnect();
      for (const each of [acoustics, controls, renderer]) each.dispose();
      return;
    }
    const [left, most] = [-WIDE_OPEN * opening - door.rotation.y, (now - (before ?? now)) / 400];
    before = now;
    if (Math.abs(left) > 1e-6) {
      door.rotation.y += THREE.MathUtils.clamp(left, -most, most);
      void describe();
      stale = true;
    }
    acoustics.update();
    if (stale) renderer.render(scene, camera);
    stale = false;
  });

  return {
    configure({ door: open, walls }) {
      if (open !== settings.open) opening = open;
      if (walls !== settings.walls)
        acoustics.add(house, { material: walls, materials: { boards: 'wood', rug: 'carpet' } });
      settings = { open, walls };
      void describe();
    },
  };
}
