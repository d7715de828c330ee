// Maps that tile, for the stories of surfaces. A pattern gives the colour, height and roughness at a point of its tile.
import { circle, path, rect, stroke, svg, times } from './drawing.mjs';
import { png } from './png.mjs';
import { seeded } from './random.mjs';

const wrap = (value, period) => value - period * Math.floor(value / period);
const mix = (from, to, share) => from + (to - from) * share;
const blend = (from, to, share) => from.map((value, i) => mix(value, to[i], share));

function smoothstep(low, high, value) {
  const t = Math.min(Math.max((value - low) / (high - low), 0), 1);
  return t * t * (3 - 2 * t);
}

/** Gives a number from 0 to 1 for each cell of a grid that wraps. */
function lattice(seed, columns, rows = columns) {
  const between = seeded(seed);
  const values = Array.from({ length: columns * rows }, () => between(0, 1));
  return (x, y) => values[wrap(y, rows) * columns + wrap(x, columns)];
}

function noise(seed, cells) {
  const at = lattice(seed, cells);
  return (u, v) => {
    const [x, y] = [u, v].map((value) => Math.floor(value * cells));
    const row = (y) => mix(at(x, y), at(x + 1, y), smoothstep(0, 1, u * cells - x));
    return mix(row(y), row(y + 1), smoothstep(0, 1, v * cells - y));
  };
}

function brick() {
  const [columns, rows] = [4, 12];
  const [firing, paleness] = [1, 2].map((seed) => lattice(seed, columns, rows));
  const [stains, grain] = [noise(3, 12), noise(4, 56)];
  return (u, v) => {
    const row = Math.floor(v * rows);
    const x = u * columns + wrap(row, 2) / 2;
    const inset = Math.min(
      (0.5 - Math.abs(wrap(x, 1) - 0.5)) / columns,
      (0.5 - Math.abs(wrap(v * rows, 1) - 0.5)) / rows,
    );
    const face = smoothstep(0.003, 0.01, inset + 0.003 * (grain(u, v) - 0.5));
    const fired = blend([0.56, 0.27, 0.19], [0.76, 0.43, 0.28], firing(Math.floor(x), row));
    const clay = blend(fired, [0.83, 0.64, 0.48], 0.5 * paleness(Math.floor(x), row) ** 4 + 0.2 * stains(u, v));
    return { color: blend([0.78, 0.73, 0.64], clay, face), height: face * (0.005 + 0.0012 * grain(u, v)) };
  };
}

/** Glazed stars and matt crosses. */
function zellige() {
  const cells = 4;
  const [glaze, waves] = [lattice(5, cells), noise(6, 14)];
  return (u, v) => {
    const [x, y] = [u, v].map((value) => Math.abs(wrap(value * cells, 1) - 0.5));
    // A star is two squares, one of them turned. This is negative inside it.
    const edge = Math.min(Math.max(x, y), (x + y) * Math.SQRT1_2) - Math.SQRT1_2 / 2;
    const face = smoothstep(0.004, 0.022, Math.abs(edge));
    const star = blend([0.1, 0.36, 0.42], [0.22, 0.53, 0.53], glaze(Math.floor(u * cells), Math.floor(v * cells)));
    return {
      color: blend([0.66, 0.62, 0.55], edge < 0 ? star : [0.92, 0.87, 0.77], face),
      height: face * (0.002 + 0.0012 * waves(u, v)),
      roughness: mix(1, edge < 0 ? 0.14 : 0.75, face),
    };
  };
}

/** Round dents, each reaching as far as its neighbours'. */
function hammered() {
  const cells = 7;
  const [shiftX, shiftY] = [7, 8].map((seed) => lattice(seed, cells));
  return (u, v) => {
    const depths = Array.from({ length: 9 }, (_, i) => {
      const [x, y] = [Math.floor(u * cells) + (i % 3) - 1, Math.floor(v * cells) + Math.floor(i / 3) - 1];
      return (x + 0.2 + 0.6 * shiftX(x, y) - u * cells) ** 2 + (y + 0.2 + 0.6 * shiftY(x, y) - v * cells) ** 2;
    });
    return { height: 0.014 * Math.min(...depths) };
  };
}

/** Heights are in widths of the tile. An image's v runs down, and a normal's green up. */
const normalMap = (side, pattern) =>
  png(side, (u, v) => {
    const slope = (du, dv) => ((pattern(u + du, v + dv).height - pattern(u - du, v - dv).height) * side) / 2;
    const normal = [-slope(1 / side, 0), slope(0, 1 / side), 1];
    return normal.map((value) => 0.5 + value / Math.hypot(...normal) / 2);
  });

function fern() {
  const pinnae = times(52, (i) => {
    const [along, side] = [(i >> 1) / 26, i % 2 ? 1 : -1];
    const [y, length] = [930 - 900 * along, 235 * Math.sin(Math.PI * (0.22 + 0.77 * along))];
    const lobes = times(14, (lobe) => {
      const [x, size] = [(length * lobe) / 14, (1 - lobe / 15) * (7 + length / 18)];
      return `M${x} 0q2 ${-size} ${length / 18} ${-size}q4 ${size / 2}-1 ${size}q5 ${size / 2} 1 ${size}q${2 - length / 18} 0 ${-length / 18} ${-size}`;
    });
    const green = `hsl(${108 - 28 * along} 46% ${30 + 14 * along}%)`;
    const body = path(lobes, green) + stroke(`M0 0H${length}`, green, 3);
    return `<g transform="translate(256 ${y + 8 * side}) scale(${side} 1) rotate(${-12 - 22 * along})">${body}</g>`;
  });
  return svg(512, 1024, pinnae, stroke('M256 1024V30', '#5d7a35', 6));
}

const trellis = () => svg(128, 128, stroke('M-8-8L136 136M-8 136L136-8', '#f4ecdc', 11), circle(64, 64, 3, '#8c7a5c'));

/** The light that gets through a pierced shade. */
const piercing = () =>
  svg(
    128,
    128,
    rect(0, 0, 128, 128, '#000'),
    times(8, (i) => `<g transform="rotate(${45 * i} 64 64)">${path('M64 52q-13-20 0-42q13 22 0 42', '#fff')}</g>`),
    times(4, (i) => circle(128 * (i % 2), 128 * (i >> 1), 12, '#fff')),
  );

export function surfaceMaps() {
  const [bricks, tiles] = [brick(), zellige()];
  return {
    'brick.png': png(384, (u, v) => bricks(u, v).color),
    'brick-normal.png': normalMap(256, bricks),
    'zellige.png': png(512, (u, v) => tiles(u, v).color),
    'zellige-normal.png': normalMap(256, tiles),
    'zellige-roughness.png': png(256, (u, v) => [tiles(u, v).roughness]),
    'hammered-normal.png': normalMap(128, hammered()),
    'fern.svg': fern(),
    'trellis.svg': trellis(),
    'piercing.svg': piercing(),
  };
}
