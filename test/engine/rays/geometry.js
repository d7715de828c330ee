import { quatFromAngles } from '../../../engine/core/quat.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { Body, DEFAULT_BODY_FLAGS } from '../../../engine/world/body.ts';
import { meshOfParts } from '../../../engine/world/mesh.ts';
import { WorldNode } from '../../../engine/world/node.ts';

/** Stands a body on a new node. `angles` are in degrees, and `transmission` fills all three bands. */
export function place(parent, geometry, { position, angles, rotation, scale, flags, transmission, owner } = {}) {
  const node = new WorldNode();
  if (position) node.position = position;
  if (angles || rotation) node.rotation = rotation ?? quatFromAngles(angles);
  if (scale) node.scale = scale;
  node.parent = parent;
  const acoustics = transmission === undefined ? null : { transmission: Array(3).fill(transmission) };
  return new Body(node, { geometry, owner, acoustics, flags: { ...DEFAULT_BODY_FLAGS, ...flags } });
}

export const box = (...size) => ({ kind: 'box', size });

/** A primitive from a list of triangles, each three points. */
export const partOf = (triangles) => ({
  positions: Float32Array.from(triangles.flat(2)),
  indices: Uint32Array.from({ length: triangles.length * 3 }, (_, i) => i),
});

export const meshOf = (...parts) => meshOfParts(parts.map(partOf));

export const flipped = (triangles) => triangles.map(([a, b, c]) => [a, c, b]);

/** The twelve triangles between two corners, facing out. Two for each of -x, +x, -y, +y, -z and +z. */
export function boxTriangles(low, high) {
  return [0, 1, 2].flatMap((axis) =>
    [low, high].flatMap((side) => {
      const corner = (u, v) => {
        const point = [...side];
        point[(axis + 1) % 3] = u[(axis + 1) % 3];
        point[(axis + 2) % 3] = v[(axis + 2) % 3];
        return point;
      };
      const [a, b, c, d] = [corner(low, low), corner(high, low), corner(high, high), corner(low, high)];
      const face = [
        [a, b, c],
        [a, c, d],
      ];
      return side === high ? face : flipped(face);
    }),
  );
}

export const scatteredTriangles = (roll, count, size = 0.6) =>
  Array.from({ length: count }, () => {
    const center = roll.vector(-1, 1);
    return [0, 1, 2].map(() => center.map((value) => value + roll.between(-size, size)));
  });

export const CUBE = meshOf(boxTriangles([-1, -1, -1], [1, 1, 1]));

export const randomGeometry = (roll) =>
  roll.pick([
    () => box(...roll.vector(0.2, 2)),
    () => ({ kind: 'plane', size: [roll.between(1, 3), roll.between(1, 3)] }),
    () => ({ kind: 'sphere', radius: roll.between(0.2, 1) }),
    () => ({ kind: 'capsule', radius: roll.between(0.2, 0.7), height: roll.between(0.5, 3) }),
    () => ({ kind: 'cylinder', radius: roll.between(0.2, 0.7), height: roll.between(0.2, 3) }),
    () => meshOf(scatteredTriangles(roll, 1 + roll.integer(60)), scatteredTriangles(roll, roll.integer(6))),
    () => CUBE,
  ])();

export const placeRandomly = (roll, world, center = [0, 0, 0]) =>
  place(world, randomGeometry(roll), {
    position: vec3.addScaled([], center, roll.vector(-4, 4), 1),
    rotation: roll.rotation(),
    scale: roll.scale(),
  });
