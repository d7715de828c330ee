import { World } from '../../../../../engine/world/world.ts';
import { box, place } from '../../../rays/geometry.js';

export const NO_AIR = { air: [0, 0, 0], rays: null, seed: 1 };

export const surface = (absorption, scattering = 1) => ({
  absorption: Array.isArray(absorption) ? absorption : [absorption, absorption, absorption],
  scattering,
});

/** A solid between two corners. */
export function slab(world, low, high, acoustics) {
  const size = low.map((value, axis) => high[axis] - value);
  const body = place(world, box(...size), { position: low.map((value, axis) => value + size[axis] / 2) });
  body.acoustics = acoustics;
  return body;
}

/** A room as rooms.json describes one, with its walls along the axes. */
export function roomWorld({ plan, height, absorption }, { scattering = 1, offset = [0, 0, 0] } = {}) {
  const world = new World();
  const add = (low, high, alpha) =>
    slab(
      world,
      ...[low, high].map((corner) => corner.map((value, axis) => value + offset[axis])),
      surface(alpha, scattering),
    );
  const [width, depth] = [0, 1].map((axis) => Math.max(...plan.map((corner) => corner[axis])));
  add([-1, -1, -1], [width + 1, 0, depth + 1], absorption.floor);
  add([-1, height, -1], [width + 1, height + 1, depth + 1], absorption.ceiling);
  plan.forEach(([x, z], i) => {
    const [nextX, nextZ] = plan[(i + 1) % plan.length];
    const xs = [x, nextX, x + Math.sign(nextZ - z) * 0.2];
    const zs = [z, nextZ, z - Math.sign(nextX - x) * 0.2];
    add([Math.min(...xs), -1, Math.min(...zs)], [Math.max(...xs), height + 1, Math.max(...zs)], absorption.walls);
  });
  return world;
}

export const shoebox = (width, height, depth, alpha) => ({
  plan: [
    [0, 0],
    [width, 0],
    [width, depth],
    [0, depth],
  ],
  height,
  absorption: { walls: alpha, floor: alpha, ceiling: alpha },
});
