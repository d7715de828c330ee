// The part of tracers.bench.mjs that runs in a page. Its scenes stand side by side, so that their frames can take turns.
import '../../elements/index.ts';
import { apartmentMarkup } from '../support/apartment.js';
import { subdivided } from './subdivide.js';

const scenes = {};

const probesOf = (name) => scenes[name].display.pacer.rayWork.probes;

/** Returns how many triangles its meshes have. With `dense`, each of the model's becomes ten. */
export async function mount({ name, tracer, dense }) {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused style="width: 64px; height: 48px">${apartmentMarkup()}</meep-scene>`;
  const scene = (scenes[name] = holder.firstElementChild);
  await scene.ready;
  const bodies = [...scene.engine.world.bodies].filter(({ geometry }) => geometry.kind === 'mesh');
  if (dense) {
    const meshes = new Map(
      [...new Set(bodies.map(({ geometry }) => geometry))].map((mesh) => [mesh, subdivided(mesh)]),
    );
    for (const body of bodies) {
      // Fields and cards are made from `geometry`. The picture is of the pose, which spares minutes of rasterising.
      body.pose = { mesh: body.geometry };
      body.geometry = meshes.get(body.geometry);
    }
  }
  scene.insertAdjacentHTML('beforeend', `<probe-gi tracer="${tracer}"></probe-gi>`);
  return bodies.flatMap(({ geometry }) => geometry.primitives).reduce((sum, part) => sum + part.indices.length / 3, 0);
}

/** Runs one frame, and says what it cost. */
export async function step({ name }) {
  const scene = scenes[name];
  const start = performance.now();
  await scene.step();
  const seconds = (performance.now() - start) / 1000;
  const { rays, tracer } = scene.querySelector('probe-gi').stats;
  const { busy, sdf } = probesOf(name).tracers;
  const { gpuTime: passes, gpuBytes: bytes } = scene.stats;
  const [fields, bricks] = [sdf?.scene.sdfs.stats, sdf?.scene.bricks.stats];
  const cards = sdf && sdf.sharedBytes - fields.bytes - bricks.bytes;
  const stores = sdf && { fields: fields.bytes, bricks: bricks.bytes, cards };
  return { seconds, rays, tracer, busy, passes, bytes, bricks, stores };
}

/** Puts the box of half a metre there, and adds it if need be. */
export function placeBox({ name, position }) {
  const scene = scenes[name];
  if (!scene.querySelector('#moved'))
    scene.insertAdjacentHTML('beforeend', '<meep-box id="moved" size="0.5"></meep-box>');
  scene.querySelector('#moved').position = position;
}

export function remove({ name }) {
  scenes[name].remove();
}
