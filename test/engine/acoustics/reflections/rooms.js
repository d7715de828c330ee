import { World } from '../../../../engine/world/world.ts';
import { box, place } from '../../rays/geometry.js';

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

/** A wall across x or z with a doorway 0.9 m by 2 m that starts at `door`. */
function doorWall(world, axis, at, [from, to], door, height, acoustics) {
  const corner = (across, y, along) => (axis === 0 ? [across, y, along] : [along, y, across]);
  const piece = (start, end, bottom) =>
    slab(world, corner(at - 0.1, bottom, start), corner(at + 0.1, height, end), acoustics);
  return [piece(from, door, 0), piece(door + 0.9, to, 0), piece(door, door + 0.9, 2)];
}

/** A room of 4 m by 4 m at x < 0, whose doorway opens on a hall of 20 m by 14 m by 8 m. */
export function roomAndHall(roomAlpha, hallAlpha) {
  const world = roomWorld(shoebox(24.2, 8, 14, hallAlpha), { offset: [-4.2, 0, -5] });
  const room = surface(roomAlpha);
  doorWall(world, 0, -0.1, [0, 4], 1.5, 2.7, room);
  slab(world, [-4.2, 2.7, -5], [0, 8, 9], room);
  slab(world, [-4.2, 0, -5], [0, 2.7, 0], room);
  slab(world, [-4.2, 0, 4], [0, 2.7, 9], room);
  slab(world, [-4.2, 0, 0], [-4.1, 2.7, 4], room);
  slab(world, [-4.2, -0.1, 0], [0, 0.01, 4], room);
  return world;
}

/** Rooms of 6 m by 5 m in a grid, with a doorway in each inner wall and two probes in each room. */
export function level(roll, columns, rows, acoustics) {
  const world = new World();
  const [width, depth, height] = [columns * 6, rows * 5, 3];
  const add = (low, high) => slab(world, low, high, acoustics);
  add([-1, -1, -1], [width + 1, 0, depth + 1]);
  add([-1, height, -1], [width + 1, height + 1, depth + 1]);
  const [inner, outer, probes] = [[], [], []];
  for (let x = 0; x < width; x += 6) {
    for (let z = 0; z < depth; z += 5) {
      if (x) inner.push(doorWall(world, 0, x, [z, z + 5], z + roll.between(1, 3), height, acoustics));
      else for (const side of [-0.2, width]) outer.push(add([side, 0, z], [side + 0.2, height, z + 5]));
      if (z) inner.push(doorWall(world, 2, z, [x, x + 6], x + roll.between(1, 4), height, acoustics));
      else for (const side of [-0.2, depth]) outer.push(add([x, 0, side], [x + 6, height, side + 0.2]));
      for (const along of [1.5, 4.5]) probes.push([x + along, roll.between(0.5, 2.5), z + roll.between(1.2, 3.8)]);
    }
  }
  return { world, inner, outer, probes };
}
