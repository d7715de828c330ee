import { blob, box, corners, joint, moved, rod, rounded, turned } from './modelling.mjs';
import { palette } from './palette.mjs';
import { sprigs } from './plants.mjs';

const { oak, walnut, ivory, linen, rust, ochre, navy, clay, glaze, brass, shade } = palette;
const paint = { name: 'paint', color: '#8aa088', roughness: 0.5 };
const lining = { name: 'lining', color: '#e9dcc4' };

const SIDES = [-1, 1];

/** It reaches from its hinge to the middle of the cabinet. */
const door = (name, side) =>
  joint(
    name,
    [side * 0.53, 0.93, 0.235],
    [
      moved(
        [
          rounded(paint, [0.526, 0.796, 0.024], 0.006),
          Array.from({ length: 11 }, (_, i) => rounded(paint, [0.03, 0.68, 0.02], 0.009, [(i - 5) * 0.036, 0, 0.012])),
          box(lining, [0.44, 0.7, 0.004], [0, 0, -0.013]),
          blob(brass, [0.017, 0.017, 0.017], [side * -0.232, 0, 0.035]),
        ],
        [side * -0.265, 0, 0],
      ),
    ],
  );

const drawer = () =>
  joint(
    'drawer',
    [0, 0.41, 0.235],
    [
      rounded(paint, [1.056, 0.196, 0.024], 0.006),
      SIDES.map((side) => [
        box(oak, [0.014, 0.15, 0.42], [side * 0.5, -0.01, -0.22]),
        blob(brass, [0.017, 0.017, 0.017], [side * 0.27, 0, 0.027]),
      ]),
      box(oak, [1, 0.012, 0.42], [0, -0.08, -0.22]),
      [linen, rust, navy].map((cloth, i) => rounded(cloth, [0.29, 0.11, 0.34], 0.035, [(i - 1) * 0.32, -0.015, -0.2])),
    ],
  );

const musicBox = (position) =>
  moved(
    [
      rounded(walnut, [0.3, 0.11, 0.2], 0.01, [0, 0.055, 0]),
      rounded(walnut, [0.3, 0.19, 0.016], 0.006, [0, 0.2, -0.11], [-10, 0, 0]),
      rod(brass, [0.03, 0.03], 0.2, [0.1, 0.12, 0], [0, 0, 90]),
    ],
    position,
  );

const jug = (finish, position) =>
  turned(finish, [0, 0, 0.05, 0, 0.08, 0.06, 0.08, 0.13, 0.04, 0.2, 0.05, 0.25], position);

/** Its doors, its drawer and its lamp are nodes of their own. */
export const cabinet = () => [
  corners(0.48, 0.18, (x, z) => rod(walnut, [0.015, 0.03], 0.28, [x, 0, z])),
  SIDES.map((side) => rounded(walnut, [0.03, 1.06, 0.48], 0.008, [side * 0.55, 0.81, 0])),
  [0.29, 0.52].map((y) => box(walnut, [1.08, 0.024, 0.46], [0, y, 0])),
  rounded(walnut, [1.18, 0.034, 0.53], 0.012, [0, 1.35, 0.005]),
  box(walnut, [1.08, 1.06, 0.012], [0, 0.81, -0.232]),
  box(lining, [1.07, 0.8, 0.004], [0, 0.93, -0.222]),
  box(oak, [1.07, 0.02, 0.4], [0, 0.95, -0.02]),
  musicBox([-0.16, 0.532, 0.06]),
  jug(clay, [0.3, 0.532, 0.04]),
  [0, 1, 2].map((i) => turned(glaze, [0, 0.004, 0.05, 0.004, 0.1, 0.03, 0.13, 0.08], [0.22, 0.96 + i * 0.03, 0.03])),
  [navy, ivory, rust, linen, navy].map((cover, i) =>
    box(cover, [0.045, 0.22 + (i % 3) * 0.025, 0.2], [i * 0.05 - 0.42, 1.07 + (i % 3) * 0.0125, 0.04]),
  ),
  door('left-door', -1),
  door('right-door', 1),
  drawer(),
  joint('vase', [0.34, 1.367, 0], [jug(glaze, [0, 0, 0]), moved(sprigs(ochre), [0, 0.17, 0])]),
  joint(
    'lamp',
    [-0.32, 1.367, 0],
    [turned(brass, [0, 0, 0.08, 0, 0.075, 0.02, 0.012, 0.04, 0.012, 0.26]), turned(shade, [0.16, 0.22, 0.1, 0.42])],
  ),
];
