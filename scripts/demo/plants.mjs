import { blob, moved, rod, times, turned } from './modelling.mjs';
import { palette } from './palette.mjs';
import { seeded } from './random.mjs';

const { walnut, ebony, clay, leaf, moss, autumn } = palette;

/** Leaves set this many degrees apart never line up. */
const GOLDEN_ANGLE = 137.5;

/** A few stems in flower, for a vase. */
export function sprigs(flower) {
  const between = seeded(2);
  return times(7, (i) => {
    const height = between(0.18, 0.34);
    const stem = [rod(leaf, [0.003, 0.002], height), blob(flower, [0.022, 0.02, 0.022], [0, height, 0])];
    return moved(stem, [0, 0, 0], [between(6, 26), i * GOLDEN_ANGLE, 0]);
  });
}

function houseplant() {
  const between = seeded(5);
  return [
    turned(clay, [0, 0, 0.14, 0, 0.19, 0.16, 0.21, 0.36, 0.195, 0.38, 0.18, 0.33]),
    rod(ebony, [0.185, 0.185], 0.02, [0, 0.32, 0]),
    rod(walnut, [0.018, 0.008], 1.3, [0, 0.33, 0]),
    times(26, (i) => {
      const length = between(0.14, 0.2);
      const frond = [
        rod(leaf, [0.005, 0.004], 0.14),
        blob(i % 4 ? leaf : moss, [length * 0.58, length, 0.008], [0, 0.11 + length, 0]),
      ];
      return moved(frond, [0, 0.66 + i * 0.036, 0], [between(62, 84) - i * 1.7, i * GOLDEN_ANGLE, 0]);
    }),
  ];
}

/** A hedge along Z with trees behind it, towards -X. */
function garden() {
  const between = seeded(11);
  const bush = (finish, radius, position) => blob(finish, [radius, radius * 0.85, radius], position);
  const tree = (i) => {
    const finish = [moss, autumn, leaf][i % 3];
    const crown = times(5, () =>
      bush(finish, between(0.6, 1), [between(-0.9, 0.9), between(2.2, 3.6), between(-0.9, 0.9)]),
    );
    return moved([rod(walnut, [0.14, 0.08], 2.6), crown], [between(-15, -8), 0, i * 5.5 - 27]);
  };
  return [
    times(26, (i) => bush(i % 3 ? leaf : moss, between(0.6, 0.95), [between(-0.5, 0.5), 0.25, i * 1.05 - 19])),
    times(8, tree),
  ];
}

export const PLANTS = { houseplant, garden };
