// Slow, obvious ways to judge a layout.
import { ProbePlacer } from '../../../../../engine/acoustics/probes/placement/placer.ts';
import * as vec3 from '../../../../../engine/core/vec3.ts';
import { RayScene } from '../../../../../engine/rays/ray-scene.ts';
import { World } from '../../../../../engine/world/world.ts';
import { between, buildLevel, moved, movedPoint, pierced, room } from '../../../../support/levels.js';

export const AUTOMATIC = { spacing: null, bounds: null };
const ALL = { flag: null, ignore: [] };

export function worldOf(boxes) {
  const world = new World();
  buildLevel(world, boxes);
  return world;
}

export const pointsOf = ({ count, positions }) =>
  Array.from({ length: count }, (_, i) => [...positions.subarray(i * 3, i * 3 + 3)]);

/** Places probes in a world, and answers questions about them. */
export function inspect(world, settings) {
  const rays = new RayScene(world);
  const placer = new ProbePlacer(world, rays);
  const layout = placer.place({ ...AUTOMATIC, ...settings });
  const { offsets, targets, weights } = layout;
  const points = pointsOf(layout);
  const sees = (a, b) => !rays.anyHit(a, vec3.subtract([0, 0, 0], b, a), 1, ALL);
  const seenFrom = (point) =>
    points
      .map((other, probe) => ({ probe, distance: vec3.distance(point, other) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, 24)
      .filter(({ probe }) => sees(point, points[probe]));

  /** The shortest way by edges that are still clear: `{ length, stops }`, with an infinite length for none. */
  function route(from, to) {
    const lengths = points.map(() => Infinity);
    const previous = [];
    const queue = seenFrom(from).map(({ probe, distance }) => ((lengths[probe] = distance), probe));
    for (const probe of queue) {
      for (let edge = offsets[probe]; edge < offsets[probe + 1]; edge++) {
        const next = targets[edge];
        if (lengths[probe] + weights[edge] >= lengths[next] || !sees(points[probe], points[next])) continue;
        lengths[next] = lengths[probe] + weights[edge];
        previous[next] = probe;
        queue.push(next);
      }
    }
    const ends = seenFrom(to).map(({ probe, distance }) => ({ probe, length: lengths[probe] + distance }));
    const end = ends.reduce((a, b) => (b.length < a.length ? b : a), { length: Infinity });
    const stops = [to];
    for (let probe = end.probe; probe !== undefined; probe = previous[probe]) stops.unshift(points[probe]);
    return { length: end.length, stops: [from, ...stops] };
  }
  return { rays, placer, layout, points, sees, seenFrom, route };
}

/** How far a point is from the nearest of some upright boxes; negative inside one. */
export const clearanceOf = (boxes, point) =>
  Math.min(
    ...boxes.map(({ position, size, angles = [0, 0, 0] }) => {
      const local = movedPoint(vec3.subtract([0, 0, 0], point, position), [0, 0, 0], -angles[1]);
      const beyond = local.map((value, axis) => Math.abs(value) - size[axis] / 2);
      return Math.max(...beyond) < 0 ? -1 : Math.hypot(...beyond.map((value) => Math.max(0, value)));
    }),
  );

/**
 * A closed storey, cut into rooms by walls with up to two doors or windows each, furnished, and turned.
 * `boxes` and `size` are before it is turned, and `toWorld` turns a point.
 */
export function randomLevel(roll, narrowest = 0.6) {
  const size = [roll.between(8, 15), roll.between(2.3, 3.5), roll.between(8, 15)];
  const boxes = room(size, roll.between(0.05, 0.4));
  const openings = [];
  const divide = (low, high, depth) => {
    const across = high[0] - low[0] > high[2] - low[2] ? 0 : 2;
    const axis = 2 - across;
    const at = roll.between(low[across] + 1, high[across] - 1.4);
    const end = at + roll.between(0.05, 0.4);
    const inTheWay = openings.some(
      (opening) => opening.axis === across && at < opening.to + 0.1 && end > opening.from - 0.1,
    );
    if (!depth || high[across] - low[across] < 3 || inTheWay) return;
    const count = roll.next() < 0.1 ? 0 : high[axis] - low[axis] > 5 ? 1 + roll.integer(2) : 1;
    const share = (high[axis] - low[axis]) / (count || 1);
    if (!count) boxes.push(between(low.with(across, at), high.with(across, end)));
    for (let i = 0; i < count; i++) {
      const start = low[axis] + i * share;
      const width = Math.min(share, roll.between(narrowest, 1));
      const spare = count > 1 ? 0.4 : 0;
      const from = roll.between(start + spare, start + share - width - spare);
      const sill = roll.next() < 0.25 ? roll.between(0.8, 1.2) : 0;
      const opening = { axis, from, to: from + width, sill, top: sill ? sill + roll.between(narrowest, 1) : 2 };
      const piece = between(low.with(across, at).with(axis, start), high.with(across, end).with(axis, start + share));
      const plug = between(
        low.with(across, at).with(axis, from).with(1, sill),
        high.with(across, end).with(axis, opening.to).with(1, opening.top),
      );
      boxes.push(...pierced(piece, axis, opening));
      openings.push({ ...opening, plug });
    }
    divide(low, high.with(across, at), depth - 1);
    divide(low.with(across, end), high, depth - 1);
  };
  divide([0, 0, 0], size, 3);
  for (let i = 0; i < 6; i++) {
    const crate = { position: [roll.between(0, size[0]), 0.4, roll.between(0, size[2])], size: [1, 0.8, 0.7] };
    if (
      clearanceOf(
        openings.map(({ plug }) => plug),
        crate.position,
      ) > 1.5
    )
      boxes.push(crate);
  }
  const [offset, yaw] = [roll.vector(-50, 50), roll.next() < 0.3 ? 0 : roll.between(0, 90)];
  return {
    boxes,
    size,
    openings,
    turned: (list) => moved(list, offset, yaw),
    toWorld: (point) => movedPoint(point, offset, yaw),
  };
}

/** The length of the way through the air of a level from one point to any other, by a flood of voxels. */
export function floodFrom({ boxes, size }, start, voxel = 0.15) {
  const [nx, ny, nz] = size.map((length) => Math.ceil(length / voxel) + 4);
  const cellOf = (value) => Math.floor(value / voxel) + 2;
  const indexOf = (point) => cellOf(point[0]) + nx * (cellOf(point[1]) + ny * cellOf(point[2]));
  const lengths = new Float32Array(nx * ny * nz).fill(Infinity);
  for (const { position, size: sides } of boxes) {
    const [low, high] = [-0.5, 0.5].map((side) => position.map((value, axis) => cellOf(value + side * sides[axis])));
    for (let z = Math.max(0, low[2]); z <= Math.min(nz - 1, high[2]); z++) {
      for (let y = Math.max(0, low[1]); y <= Math.min(ny - 1, high[1]); y++) {
        const row = nx * (y + ny * z);
        lengths.fill(-1, row + Math.max(0, low[0]), row + Math.min(nx - 1, high[0]) + 1);
      }
    }
  }
  const queue = [indexOf(start)];
  lengths[queue[0]] = 0;
  const steps = [1, -1, nx, -nx, nx * ny, -nx * ny];
  for (const cell of queue) {
    for (const step of steps) {
      if (lengths[cell + step] !== Infinity) continue;
      lengths[cell + step] = lengths[cell] + voxel;
      queue.push(cell + step);
    }
  }
  return (point) => lengths[indexOf(point)];
}

/** What is wrong with the layout of a random level, as sentences. */
export function faultsOf(level, roll) {
  const { boxes, size, openings, turned, toWorld } = level;
  const world = worldOf(turned(boxes));
  const { rays, points, seenFrom, route } = inspect(world);
  const faults = [];
  const airPoint = (clearance) => {
    for (;;) {
      const point = size.map((length) => roll.between(0, length));
      if (clearanceOf(boxes, point) >= clearance) return point;
    }
  };
  for (const point of points) if (clearanceOf(turned(boxes), point) < 0.1) faults.push(`cramped probe at ${point}`);
  for (let i = 0; i < 100; i++) {
    const point = airPoint(0.05);
    if (!seenFrom(toWorld(point)).length) faults.push(`no probe seen from ${point}`);
  }
  const start = airPoint(0.3);
  const flooded = floodFrom(level, start);
  for (let i = 0; i < 20; i++) {
    const end = airPoint(0.3);
    const { length } = route(toWorld(start), toWorld(end));
    if (flooded(end) === Infinity ? length < Infinity : length > 1.3 * flooded(end) + 5)
      faults.push(`way of ${length} for ${flooded(end)} m to ${end}`);
  }
  // With all the others shut, each opening still leads through.
  for (const { plug, axis } of openings) {
    const shut = buildLevel(world, turned(openings.map((other) => other.plug).filter((other) => other !== plug)));
    const [from, to] = [-0.5, 0.5].map((side) =>
      toWorld(plug.position.with(2 - axis, plug.position[2 - axis] + side).with(1, 1.9)),
    );
    if (route(from, to).length === Infinity)
      faults.push(`no way through the opening of ${plug.size} at ${plug.position}`);
    for (const body of shut) body.dispose();
  }
  rays.dispose();
  return faults;
}
