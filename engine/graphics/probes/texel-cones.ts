const SAMPLES = 8;

/** For each texel of an octahedral map, the mean of its directions, then its share of the sphere. */
export function texelCones(side = 16): Float32Array<ArrayBuffer> {
  const cones = new Float32Array(side * side * 4);
  const across = side * SAMPLES;
  let sphere = 0;
  for (let i = 0; i < across * across; i++) {
    const [column, row] = [i % across, Math.floor(i / across)];
    const [u, v] = [column, row].map((at) => (2 * at + 1) / across - 1);
    const z = 1 - Math.abs(u) - Math.abs(v);
    const [x, y] = [u, v].map((flat) => flat + Math.sign(flat) * Math.min(z, 0));
    const length = Math.hypot(x, y, z);
    // A patch of the octahedron takes up a solid angle that goes with this.
    const angle = length ** -3;
    const texel = 4 * (Math.floor(row / SAMPLES) * side + Math.floor(column / SAMPLES));
    [x / length, y / length, z / length, 1].forEach((value, k) => (cones[texel + k] += value * angle));
    sphere += angle;
  }
  return cones.map((sum, i) => sum / (i % 4 === 3 ? sphere : cones[i | 3]));
}
