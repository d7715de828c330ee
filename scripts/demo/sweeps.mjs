// Smooth surfaces with texture coordinates and tangents, for models that are seen from close by.
import { CatmullRomCurve3, Quaternion, Vector2, Vector3 } from 'three';
import { times } from './modelling.mjs';

export const TURN = 2 * Math.PI;

/**
 * A surface from rings of points, each of which goes counter-clockwise about the way from the first ring to the last.
 * u runs round a ring and v from ring to ring. Normals come from neighbours, so a wide face beside a fillet stays flat.
 */
function loft(rings, { closed = false } = {}) {
  const sides = rings[0].length;
  const rowOf = (row) => (closed ? (row + rings.length) % rings.length : Math.min(Math.max(row, 0), rings.length - 1));
  const at = (row, side) => rings[rowOf(row)][(side + sides) % sides];
  const spans = closed ? rings.length : rings.length - 1;
  const vertices = times(spans + 1, (row) =>
    times(sides + 1, (side) => {
      const tangent = new Vector3().subVectors(at(row, side + 1), at(row, side - 1)).normalize();
      const along = new Vector3().subVectors(at(row + 1, side), at(row - 1, side));
      const normal = new Vector3().crossVectors(tangent, along).normalize();
      return { position: at(row, side).clone(), normal, tangent, uv: [side / sides, 1 - row / spans] };
    }),
  );
  const indices = times(spans, (row) =>
    times(sides, (side) => {
      const [low, high] = [row, row + 1].map((each) => each * (sides + 1) + side);
      return [low, low + 1, high, high, low + 1, high + 1];
    }),
  );
  return { vertices: vertices.flat(), indices: indices.flat(2) };
}

/** Turns a profile of `[radius, height]` about Y. `shape(u, v)` gives a factor on the radius, and a twist in turns. */
export const lathe = (profile, sides, shape = () => [1, 0]) =>
  loft(
    profile.map(([radius, height], row) =>
      times(sides, (side) => {
        const [swell, twist] = shape(side / sides, row / (profile.length - 1));
        // A ring of no size would have no tangent.
        return new Vector3().setFromCylindricalCoords(
          Math.max(radius, 1e-6) * swell,
          TURN * (side / sides + twist),
          height,
        );
      }),
    ),
  );

/** A profile from corners of `[radius, height, fillet]`. */
export function filleted(corners) {
  const points = corners.map(([radius, height]) => new Vector2(radius, height));
  return corners.flatMap(([radius, height, fillet], i) => {
    if (!fillet) return [[radius, height]];
    const corner = points[i];
    const [from, to] = [i - 1, i + 1].map((other) => points[other].clone().sub(corner).setLength(fillet).add(corner));
    const steps = fillet > 0.003 ? 6 : 3;
    return times(steps + 1, (step) => {
      const t = step / steps;
      return from.clone().lerp(corner, t).lerp(corner.clone().lerp(to, t), t).toArray();
    });
  });
}

/** A curve through points of two or three numbers. */
export const spline = (points) => new CatmullRomCurve3(points.map((point) => new Vector3(...point)));

export const ball = (radius, sides) =>
  lathe(
    times(sides / 2 + 1, (row) => [radius * Math.sin((TURN * row) / sides), -radius * Math.cos((TURN * row) / sides)]),
    sides,
  );

/** A tube along points, which must nowhere run along `up`. */
export const tube = (points, radius, sides, { closed = false, up = new Vector3(0, 1, 0) } = {}) =>
  loft(
    points.map((point, i) => {
      const beside = (step) => (closed ? points.at((i + step) % points.length) : (points[i + step] ?? point));
      const along = new Vector3().subVectors(beside(1), beside(-1)).normalize();
      const out = new Vector3().crossVectors(along, up).setLength(radius);
      return times(sides, (side) =>
        out
          .clone()
          .applyAxisAngle(along, (TURN * side) / sides)
          .add(point),
      );
    }),
    { closed },
  );

/** Turns a surface's Y axis to `axis`, then moves it. */
export function placed(surface, position, axis = [0, 1, 0]) {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...axis).normalize());
  for (const vertex of surface.vertices) {
    for (const name of ['position', 'normal', 'tangent']) vertex[name].applyQuaternion(turn);
    vertex.position.add(new Vector3(...position));
  }
  return surface;
}
