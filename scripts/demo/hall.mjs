import { arch, blob, box, hoop, moved, rod, times, turned } from './modelling.mjs';
import { palette } from './palette.mjs';
import { PLANTS } from './plants.mjs';

const { stone, walnut, ebony, wine, teal, ochre, brass, bulb } = palette;

const SIDES = [-1, 1];

const column = () => [
  box(stone, [1.1, 0.5, 1.1], [0, 0.25, 0]),
  turned(stone, [0.5, 0.5, 0.5, 0.62, 0.4, 0.72, 0.39, 0.9, 0.34, 6.1, 0.35, 6.25, 0.52, 6.7]),
  hoop(brass, 0.36, 0.04, [0, 6.15, 0]),
  box(stone, [1.15, 0.3, 1.15], [0, 6.85, 0]),
];

/** Its candles are 6 m up. */
const chandelier = () => [
  rod(ebony, [0.02, 0.02], 5.2, [0, 7.5, 0]),
  hoop(brass, 1.1, 0.045, [0, 5.8, 0]),
  times(12, (i) =>
    moved(
      [
        blob(bulb, [0.03, 0.14, 0.06], [0, 5.98, 1.1]),
        i % 3 ? [] : rod(brass, [0.012, 0.012], 2.03, [0, 5.8, 1.1], [-33, 0, 0]),
      ],
      [0, 0, 0],
      [0, i * 30, 0],
    ),
  ),
];

/** Glazing bars, in the wall towards -X. */
const bars = () => [
  [-0.37, 0.37].map((z) => box(ebony, [0.06, 5.4, 0.06], [-6.2, 4, z])),
  times(5, (i) => box(ebony, [0.05, 0.05, 2.2], [-6.2, 2.2 + i * 0.9, 0])),
];

/** A banner over a bench, on the wall towards +X. */
const banner = () => [
  box(wine, [0.04, 3.8, 1.7], [5.9, 4.4, 0]),
  box(wine, [0.036, 1.2, 1.2], [5.9, 2.5, 0], [45, 0, 0]),
  box(ochre, [0.06, 0.7, 0.7], [5.9, 4.4, 0], [45, 0, 0]),
  [3, 5.8].map((y) => box(ochre, [0.06, 0.08, 1.7], [5.9, y, 0])),
  rod(brass, [0.035, 0.035], 2.1, [5.88, 6.3, -1.05], [90, 0, 0]),
  box(walnut, [0.5, 0.08, 2.6], [5.6, 0.46, 0]),
  SIDES.map((side) => box(stone, [0.4, 0.42, 0.2], [5.6, 0.21, side])),
];

/** What stands in a hall of 12 x 51 m, in bays of 6 m, whose vault springs from 7 m. */
export const hall = () => [
  times(9, (i) =>
    moved(
      [SIDES.map((side) => moved(column(), [side * 5.5, 0, 0])), arch(stone, [5.2, 5.95], 0.6, [0, 7, 0])],
      [0, 0, 24 - 6 * i],
    ),
  ),
  times(8, (i) => moved([bars(), banner()], [0, 0, 21 - 6 * i])),
  [15, 3, -9].map((z) => moved(chandelier(), [0, 0, z])),
  SIDES.map((side) => [
    box(stone, [0.5, 0.3, 51], [side * 5.9, 7.02, 0]),
    box(teal, [0.12, 1.1, 51], [side * 5.98, 0.55, 0]),
    box(stone, [0.2, 0.08, 51], [side * 5.98, 1.14, 0]),
    moved(PLANTS.houseplant(), [side * 2.4, 0.45, -23.8]),
  ]),
  times(3, (i) => box(stone, [8 - i, 0.15, 4.5 - i * 0.6], [0, 0.075 + i * 0.15, -23.25 - i * 0.3])),
  // A niche behind the clock.
  box(teal, [3.4, 5.2, 0.1], [0, 2.6, -25.45]),
  rod(teal, [1.7, 1.7], 0.08, [0, 5.2, -25.5], [90, 0, 0]),
  arch(brass, [1.7, 1.82], 0.24, [0, 5.2, -25.4]),
  SIDES.map((side) => box(brass, [0.12, 5.2, 0.24], [side * 1.76, 2.6, -25.4])),
  arch(stone, [1.85, 2.35], 0.3, [0, 1.2, 25.4]),
];
