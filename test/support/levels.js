// Test levels, as lists of boxes `{ position, size, angles? }`. Floors are at y = 0, and sizes are of the air inside.
import { box, place } from '../engine/rays/geometry.js';

export const between = (low, high) => ({
  position: low.map((value, axis) => (value + high[axis]) / 2),
  size: low.map((value, axis) => high[axis] - value),
});

/** A closed room from the origin to `size`: floor, ceiling, then the walls at -x, +x, -z and +z. */
export function room([x, y, z], wall = 0.2) {
  return [
    between([-wall, -wall, -wall], [x + wall, 0, z + wall]),
    between([-wall, y, -wall], [x + wall, y + wall, z + wall]),
    between([-wall, 0, -wall], [0, y, z + wall]),
    between([x, 0, -wall], [x + wall, y, z + wall]),
    between([0, 0, -wall], [x, y, 0]),
    between([0, 0, z], [x, y, z + wall]),
  ];
}

/** What is left of a wall around an opening that runs `from` and `to` along an axis, and up from `sill` to `top`. */
export function pierced({ position, size }, axis, { from, to, sill = 0, top = 2.1 }) {
  const [low, high] = [-0.5, 0.5].map((side) => position.map((value, i) => value + side * size[i]));
  const piece = (start, end, bottom, up) =>
    between(low.with(axis, start).with(1, bottom), high.with(axis, end).with(1, up));
  return [
    piece(low[axis], from, low[1], high[1]),
    piece(to, high[axis], low[1], high[1]),
    piece(from, to, low[1], sill),
    piece(from, to, top, high[1]),
  ].filter((part) => part.size.every((length) => length > 1e-9));
}

/**
 * Closed rooms, each joined to its neighbours by doorways. `size` is from the middle of one wall to the next.
 * `along` gives each door's place along its wall, from 0 to 1. Returns `{ boxes, centers, doors }`.
 */
export function roomGrid(columns, rows, { size = 6, height = 3, wall = 0.2, door = 1, along = () => 0.5 } = {}) {
  const boxes = room([columns * size, height, rows * size], wall);
  const centers = [];
  const doors = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const corner = [column * size, 0, row * size];
      centers.push([corner[0] + size / 2, 1.5, corner[2] + size / 2]);
      for (const across of [0, 2].filter((axis) => corner[axis])) {
        const axis = 2 - across;
        const low = corner.with(across, corner[across] - wall / 2);
        const high = corner.with(across, corner[across] + wall / 2).with(axis, corner[axis] + size);
        const from = corner[axis] + wall + along() * (size - door - 2 * wall);
        boxes.push(...pierced(between(low, high.with(1, height)), axis, { from, to: from + door }));
        doors.push(corner.with(axis, from + door / 2).with(1, 1.2));
      }
    }
  }
  return { boxes, centers, doors };
}

/**
 * A closed tunnel that runs along +x, +z, -x, +z, +x and so on. Each leg is `leg` widths long.
 * Returns `{ boxes, corners }`, where `corners` are the middles of its start, its bends and its end.
 */
export function windingTunnel(bends = 3, { width = 2, height = 2.5, leg = 4, wall = 0.2 } = {}) {
  const cells = [[0, 0]];
  for (let step = 0; step < (bends + 1) * leg; step++) {
    const turn = Math.floor(step / leg) % 4;
    const [x, z] = cells.at(-1);
    cells.push(turn % 2 ? [x, z + 1] : [x + 1 - turn, z]);
  }
  const open = new Set(cells.map(String));
  const boxes = cells.flatMap(([x, z]) => {
    const neighbours = [null, null, [x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]];
    const sides = [
      ...room([width, height, width], wall).slice(0, 2),
      ...[-wall, width].map((at) => between([at, 0, 0], [at + wall, height, width])),
      ...[-wall, width].map((at) => between([0, 0, at], [width, height, at + wall])),
    ];
    return moved(
      sides.filter((_, side) => !open.has(String(neighbours[side]))),
      [x * width, 0, z * width],
    );
  });
  const ends = cells.filter((_, index) => index % leg === 0);
  return { boxes, corners: ends.map(([x, z]) => [(x + 0.5) * width, Math.min(1.5, height / 2), (z + 0.5) * width]) };
}

/** Turned by `yaw` degrees about the Y axis, then shifted. */
export function movedPoint([x, y, z], offset, yaw = 0) {
  const [sin, cos] = [Math.sin, Math.cos].map((of) => of((yaw * Math.PI) / 180));
  return [x * cos + z * sin + offset[0], y + offset[1], z * cos - x * sin + offset[2]];
}

export const moved = (boxes, offset, yaw = 0) =>
  boxes.map(({ position, size, angles = [0, 0, 0] }) => ({
    position: movedPoint(position, offset, yaw),
    size,
    angles: angles.with(1, angles[1] + yaw),
  }));

/** Stands the boxes in an engine world, and returns their bodies. `options` are those of `place`. */
export const buildLevel = (world, boxes, options) =>
  boxes.map(({ position, size, angles }) => place(world, box(...size), { position, angles, ...options }));

/** The boxes as tags, each with the same further `attributes`. */
export const levelMarkup = (boxes, attributes = '') =>
  boxes
    .map(({ position, size, angles = [0, 0, 0] }) => {
      const pose = `position="${position.join(' ')}" rotation="${angles.join(' ')}"`;
      return `<meep-box size="${size.join(' ')}" ${pose} ${attributes}></meep-box>`;
    })
    .join('\n');
