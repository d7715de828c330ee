import { blob, box, corners, moved, rod, rounded, turned } from './modelling.mjs';
import { palette } from './palette.mjs';
import { sprigs } from './plants.mjs';
import { seeded } from './random.mjs';

const { oak, walnut, ebony, ivory, linen, rust, ochre, teal, sage, navy, clay, glaze, brass, shade } = palette;

const legs = (finish, x, z, height) => corners(x, z, (atX, atZ) => rod(finish, [0.014, 0.026], height, [atX, 0, atZ]));

const vase = (finish, position) =>
  turned(finish, [0, 0, 0.05, 0, 0.085, 0.06, 0.09, 0.12, 0.06, 0.19, 0.03, 0.23, 0.035, 0.28], position);

const bowl = (finish, position) => turned(finish, [0, 0.004, 0.06, 0.004, 0.12, 0.035, 0.16, 0.09], position);

const bookPile = (position) =>
  moved(
    [navy, linen, rust].map((cover, i) =>
      box(cover, [0.28 - i * 0.03, 0.03, 0.2], [0, 0.015 + i * 0.03, 0], [0, i * 11, 0]),
    ),
    position,
  );

const tableLamp = (position) => moved([vase(glaze, [0, 0, 0]), turned(shade, [0.18, 0.29, 0.12, 0.52])], position);

function seat(cloth, places, cushions) {
  const width = places * 0.66;
  const across = Array.from({ length: places }, (_, i) => (i + 0.5) * 0.66 - width / 2);
  return [
    legs(walnut, width / 2 + 0.04, 0.33, 0.17),
    rounded(cloth, [width + 0.2, 0.16, 0.84], 0.04, [0, 0.24, 0]),
    rounded(cloth, [width + 0.2, 0.56, 0.16], 0.07, [0, 0.5, -0.37], [-6, 0, 0]),
    [-1, 1].map((side) => rounded(cloth, [0.17, 0.44, 0.88], 0.075, [side * (width / 2 + 0.08), 0.39, 0.01])),
    across.map((x) => [
      rounded(cloth, [0.655, 0.16, 0.7], 0.06, [x, 0.39, 0.1]),
      rounded(cloth, [0.645, 0.44, 0.18], 0.08, [x, 0.66, -0.24], [-13, 0, 0]),
    ]),
    cushions.map(([finish, x, turn]) => rounded(finish, [0.4, 0.38, 0.13], 0.064, [x, 0.65, -0.06], [-22, turn, 0])),
  ];
}

function bookcase() {
  const between = seeded(7);
  const covers = [rust, navy, linen, teal, ochre, ivory, ebony, sage, linen];
  const shelves = [0.1, 0.5, 0.9, 1.3, 1.7];
  const books = shelves.map((y, shelf) => {
    const row = [];
    const [start, end] = shelf % 2 ? [-0.56, between(0, 0.2)] : [shelf ? between(-0.25, -0.1) : -0.56, 0.5];
    for (let x = start; x < end;) {
      const [thickness, height] = [between(0.028, 0.06), between(0.21, 0.32)];
      const cover = covers[Math.floor(between(0, covers.length))];
      row.push(
        box(cover, [thickness - 0.003, height, between(0.18, 0.23)], [x + thickness / 2, y + 0.015 + height / 2, 0]),
      );
      x += thickness;
    }
    return [row, shelf ? vase(shelf % 2 ? glaze : clay, [shelf % 2 ? 0.4 : -0.42, y + 0.015, 0.02]) : []];
  });
  return [
    [-0.6, 0.6].map((x) => box(walnut, [0.035, 2.115, 0.33], [x, 1.0575, 0])),
    [...shelves, 2.1].map((y) => box(walnut, [1.165, 0.03, 0.32], [0, y, 0])),
    box(ebony, [1.2, 2.1, 0.01], [0, 1.05, -0.15]),
    books,
  ];
}

export const FURNITURE = {
  sofa: () =>
    seat(linen, 3, [
      [rust, -0.74, 24],
      [ochre, 0.42, -4],
      [teal, 0.76, -26],
    ]),
  armchair: () => seat(rust, 1, [[linen, 0, 0]]),
  'coffee-table': () => [
    legs(walnut, 0.27, 0.27, 0.36),
    rod(walnut, [0.5, 0.52], 0.04, [0, 0.36, 0]),
    bookPile([0.17, 0.4, 0.14]),
    vase(glaze, [-0.17, 0.4, -0.1]),
    moved(sprigs(ochre), [-0.17, 0.62, -0.1]),
  ],
  sideboard: () => [
    legs(ebony, 0.72, 0.15, 0.22),
    rounded(walnut, [1.7, 0.54, 0.42], 0.015, [0, 0.49, 0]),
    [-0.54, 0, 0.54].map((x) => [
      box(oak, [0.52, 0.46, 0.02], [x, 0.49, 0.21]),
      blob(brass, [0.018, 0.018, 0.018], [x, 0.64, 0.235]),
    ]),
    tableLamp([-0.55, 0.76, 0]),
    bookPile([0.05, 0.76, 0]),
    bowl(clay, [0.55, 0.76, 0]),
  ],
  bookcase,
  table: () => [
    legs(oak, 0.68, 0.34, 0.72),
    rounded(oak, [1.6, 0.04, 0.9], 0.018, [0, 0.74, 0]),
    box(linen, [1.5, 0.004, 0.32], [0, 0.762, 0]),
    bowl(glaze, [0.2, 0.764, 0]),
    [
      [0.15, 0.03],
      [0.24, 0.04],
      [0.21, -0.05],
    ].map(([x, z]) => blob(ochre, [0.045, 0.045, 0.045], [x, 0.835, z])),
    vase(clay, [-0.3, 0.764, 0]),
    moved(sprigs(ivory), [-0.3, 0.98, 0]),
  ],
  chair: () => [
    legs(walnut, 0.17, 0.17, 0.43),
    rounded(walnut, [0.44, 0.04, 0.43], 0.018, [0, 0.45, 0]),
    [-0.16, -0.08, 0, 0.08, 0.16].map((x) => rod(walnut, [0.01, 0.008], 0.36, [x, 0.46, -0.18], [-9, 0, 0])),
    rounded(walnut, [0.44, 0.08, 0.03], 0.014, [0, 0.84, -0.24], [-9, 0, 0]),
  ],
  desk: () => [
    legs(walnut, 0.6, 0.26, 0.64),
    rounded(walnut, [1.35, 0.13, 0.64], 0.015, [0, 0.695, 0]),
    [-0.32, 0.32].map((x) => [
      box(oak, [0.56, 0.08, 0.01], [x, 0.69, 0.32]),
      blob(brass, [0.015, 0.015, 0.015], [x, 0.69, 0.335]),
    ]),
    box(ivory, [0.3, 0.006, 0.22], [0, 0.763, 0.1], [0, -8, 0]),
    bookPile([0.45, 0.76, -0.1]),
    tableLamp([-0.45, 0.76, -0.1]),
  ],
};

export const kitchenUnits = () => [
  box(ebony, [2.36, 0.1, 0.5], [0, 0.05, -0.04]),
  box(sage, [2.4, 0.76, 0.56], [0, 0.48, -0.01]),
  rounded(ivory, [2.46, 0.04, 0.64], 0.012, [0, 0.88, 0.02]),
  [-0.9, -0.3, 0.3, 0.9].map((x) => [
    rounded(sage, [0.57, 0.52, 0.03], 0.01, [x, 0.39, 0.28]),
    rounded(sage, [0.57, 0.16, 0.03], 0.01, [x, 0.755, 0.28]),
    [0.58, 0.755].map((y) => box(brass, [0.16, 0.014, 0.03], [x, y, 0.31])),
  ]),
  box(ebony, [0.56, 0.006, 0.4], [0.6, 0.903, 0.04]),
  rod(brass, [0.014, 0.014], 0.3, [0.6, 0.9, -0.22]),
  rod(brass, [0.012, 0.012], 0.18, [0.6, 1.19, -0.22], [100, 0, 0]),
  rod(rust, [0.12, 0.13], 0.13, [-0.6, 0.9, 0]),
  blob(rust, [0.13, 0.035, 0.13], [-0.6, 1.03, 0]),
  rounded(oak, [0.26, 0.38, 0.025], 0.012, [-0.1, 1.09, -0.24], [-8, 0, 0]),
  [1.5, 1.9].map((y) => box(oak, [2.2, 0.035, 0.26], [0, y, -0.17])),
  [-0.85, -0.45].map((x) => bowl(glaze, [x, 1.52, -0.13])),
  [0.3, 0.5, 0.7, 0.9].map((x, i) =>
    rod([ivory, ochre, ivory, teal][i], [0.065, 0.065], 0.2 - i * 0.025, [x, 1.518, -0.17]),
  ),
  [
    [clay, -0.7],
    [glaze, -0.45],
    [clay, 0.75],
  ].map(([finish, x]) => vase(finish, [x, 1.918, -0.17])),
];
