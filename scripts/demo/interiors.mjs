// What stands in the demo's first three spaces. Each has its origin in the middle of its floor.
import { casement, doorway, FITTINGS, pendant } from './fittings.mjs';
import { FURNITURE, kitchenUnits } from './furniture.mjs';
import { arch, blob, box, moved, rod, times } from './modelling.mjs';
import { palette } from './palette.mjs';
import { PLANTS } from './plants.mjs';

const { oak, walnut, ivory, sage, teal, brass, bulb } = palette;
const { sofa, armchair, bookcase, sideboard, table, chair, desk } = FURNITURE;
const { houseplant } = PLANTS;

const put = (build, x, z, turn = 0, y = 0) => moved(build(), [x, y, z], [0, turn, 0]);

/** Panelling along X, from `start` to `end`, on a wall that faces +Z. */
function wainscot(finish, start, end) {
  const [length, middle] = [end - start, (start + end) / 2];
  const count = Math.max(1, Math.round(length / 0.6));
  return [
    box(finish, [length, 0.95, 0.02], [middle, 0.475, 0.01]),
    box(finish, [length, 0.14, 0.04], [middle, 0.07, 0.02]),
    box(ivory, [length, 0.04, 0.06], [middle, 0.97, 0.03]),
    times(count + 1, (i) =>
      box(finish, [0.07, 0.81, 0.035], [start + 0.035 + (i * (length - 0.07)) / count, 0.545, 0.018]),
    ),
  ];
}

/** The woodwork of a room of 7 x 6 m, with two windows towards -X and a door in the wall towards -Z. */
const joinery = (finish, height, doorX, nearWallEnd) => [
  put(() => [wainscot(finish, -3.5, doorX - 0.66), wainscot(finish, doorX + 0.66, 3.5)], 0, -3),
  put(() => wainscot(finish, -3, 3), 3.5, 0, -90),
  put(() => wainscot(finish, -nearWallEnd, 3.5), 0, 3, 180),
  box(ivory, [0.03, 0.14, 6], [-3.49, 0.07, 0]),
  [-2, 0, 2].map((z) => box(oak, [7, 0.16, 0.16], [0, height - 0.08, z])),
  [-1.1, 1.1].map((z) => put(casement, -3.6, z, 90, 0.45)),
  put(doorway, doorX, -3.1),
];

const parlour = () => [
  joinery(sage, 2.8, 2, 3.5),
  put(sofa, -1.1, -2.42),
  put(FURNITURE['coffee-table'], -0.9, -0.8, 0, 0.012),
  put(armchair, -2.45, -0.1, 105),
  put(houseplant, -2.85, -2.35),
  put(houseplant, 3, 1.1, 200),
  put(sideboard, 3.22, -0.5, -90),
  [-1.2, 0.05].map((x) => put(bookcase, x, 2.78, 180)),
  put(FITTINGS['floor-lamp'], 0.65, -2.45),
];

/** Ribs and lanterns, for a vault 2 m wide and 10 m long that springs from 1.6 m. */
const tunnel = () => [
  times(7, (i) =>
    moved(
      [
        arch(walnut, [0.92, 1.02], 0.12, [0, 1.6, 0]),
        [-0.97, 0.97].map((x) => [
          box(walnut, [0.1, 1.6, 0.12], [x, 0.8, 0]),
          box(brass, [0.13, 0.04, 0.15], [x, 1.6, 0]),
        ]),
        i % 2 ? [rod(brass, [0.05, 0.012], 0.14, [0, 2.38, 0]), blob(bulb, [0.08, 0.08, 0.08], [0, 2.31, 0])] : [],
      ],
      [0, 0, 4.9 - i * 1.68],
    ),
  ),
  [-0.99, 0.99].map((x) => box(walnut, [0.04, 0.16, 10.2], [x, 0.08, -0.1])),
];

const kitchen = () => [
  joinery(teal, 3.2, -1, 0.95),
  put(kitchenUnits, 1.6, -2.62),
  put(houseplant, -2.8, -2.35, 70),
  put(desk, 3.1, -0.2, -90),
  put(bookcase, -2.2, 2.78, 180),
  moved(
    [
      table(),
      [-0.38, 0.38].map((x) => [put(chair, x, 0.5, 180), put(chair, x, -0.52, x * 20)]),
      moved(pendant(), [0, 3.2, 0]),
    ],
    [-1.7, 0, 0.3],
  ),
];

export const INTERIORS = { parlour, tunnel, kitchen };
