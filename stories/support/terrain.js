import { createMesh, define, integer, MeshElement, number } from '../../elements/extend/index.ts';

const [SAND, GRASS, ROCK, SNOW] = [
  [0.8, 0.65, 0.4],
  [0.12, 0.2, 0.06],
  [0.24, 0.22, 0.21],
  [1, 1, 1],
];
const mix = (a, b, t) => a + (b - a) * (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));
const blend = (a, b, t) => a.map((value, i) => mix(value, b[i], t));

/** Value noise, from 0 to 1. */
function noise(x, z, seed) {
  const [i, j] = [Math.floor(x), Math.floor(z)];
  const at = (i, j) => Math.abs(Math.sin(i * 127.1 + j * 311.7 + seed * 74.7) * 43758.5453) % 1;
  return mix(mix(at(i, j), at(i + 1, j), x - i), mix(at(i, j + 1), at(i + 1, j + 1), x - i), z - j);
}

export class Terrain extends MeshElement {
  static attributes = {
    size: { converter: number({ above: 0 }), default: 100 },
    height: { converter: number({ min: 0 }), default: 25 },
    cells: { converter: integer({ min: 1, max: 512 }), default: 128 },
    seed: { converter: integer(), default: 1 },
  };

  geometry() {
    const { size, height, cells, seed } = this;
    // Ridged noise, which sinks towards the edges to make an island.
    const levelAt = (u, v) => {
      const ridge = (f) => (1 - Math.abs(2 * noise(3 * f * u + f, 3 * f * v, seed) - 1)) ** 2 / f;
      const ridges = ridge(1) + ridge(2.1) + ridge(4.3) + ridge(8.9) + ridge(19);
      return 0.5 * ridges ** 1.4 * mix(1, 0, 1.8 * Math.hypot(u, v)) - 0.09;
    };
    const [positions, colors, indices] = [[], [], []];
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        const [u, v] = [column / cells - 0.5, row / cells - 0.5];
        const level = levelAt(u, v);
        const slope = Math.hypot(levelAt(u + 0.01, v) - level, levelAt(u, v + 0.01) - level) / 0.01;
        const ground = blend(blend(SAND, GRASS, (level - 0.01) * 25), ROCK, slope / 3 + 4 * level - 1.8);
        positions.push(u * size, level * height, v * size);
        colors.push(...blend(ground, SNOW, (level - 0.45) * 8 - slope / 8));
        const [here, next] = [row * (cells + 1) + column, (row + 1) * (cells + 1) + column];
        if (row < cells && column < cells) indices.push(here, next, here + 1, here + 1, next, next + 1);
      }
    }
    return createMesh({ positions, indices, colors, normals: 'smooth' });
  }
}

define('my-terrain', Terrain);
