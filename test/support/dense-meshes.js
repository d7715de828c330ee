// Meshes with something to simplify, as `meshOfParts` takes them.

/** A grid of `count` x `count` quads, whose corner at (u, v), each from 0 to 1, is `pointAt(u, v)`. */
export function gridOf(count, pointAt) {
  const [positions, uvs, indices] = [[], [], []];
  for (let row = 0; row <= count; row++) {
    for (let column = 0, at = row * (count + 1); column <= count; column++, at++) {
      positions.push(...pointAt(column / count, row / count));
      uvs.push(column / count, row / count);
      if (row < count && column < count)
        indices.push(at, at + 1, at + count + 1, at + 1, at + count + 2, at + count + 1);
    }
  }
  return { positions: Float32Array.from(positions), uvs: [Float32Array.from(uvs)], indices: Uint32Array.from(indices) };
}

/** A closed, lumpy ring about Y, of radius 1. `from` and `to` cut a share of it. */
export function lumpyRing(count, [from, to] = [0, 1]) {
  const anglesAt = (u, v) => [(from + u * (to - from)) % 1, v % 1].map((turn) => 2 * Math.PI * turn);
  const outward = (a, b) => [Math.cos(a) * Math.cos(b), -Math.sin(b), Math.sin(a) * Math.cos(b)];
  const ring = gridOf(count, (u, v) => {
    const [a, b] = anglesAt(u, v);
    const thickness = 0.4 + 0.03 * Math.sin(5 * a) * Math.sin(4 * b);
    return outward(a, b).map((value, axis) => outward(a, 0)[axis] + thickness * value);
  });
  return { ...ring, normals: gridOf(count, (u, v) => outward(...anglesAt(u, v))).positions };
}

/** Small separate quads all through a cube of side 2, as the leaves of a bush are. */
export function leaves(roll, count, size) {
  const [positions, indices] = [[], []];
  for (let at = 0; at < 4 * count; at += 4) {
    const [middle, u, v] = [roll.vector(-1, 1), roll.direction(), roll.direction()];
    for (const [x, y] of [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
    ])
      positions.push(...middle.map((value, axis) => value + size * (x * u[axis] + y * v[axis])));
    indices.push(at, at + 1, at + 2, at + 1, at + 3, at + 2);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}
