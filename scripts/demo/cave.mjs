import { moved, rock, rod, shard, times } from './modelling.mjs';
import { palette } from './palette.mjs';
import { seeded } from './random.mjs';

const { slate, sinter, crystal, amethyst, water } = palette;

/** The ellipsoids that the page carves, each as the x and z of its middle and its three radii. All are 1 m up. */
const CHAMBERS = [
  [0, 5.6, 3.4, 3, 3.4],
  [0, 0, 7, 6, 6],
  [1.5, -5.4, 3.5, 3.6, 3],
];
const POOL = [-3, -1];

/** How high the roof is over a point, or 0 in the rock. */
const roofAt = (x, z) =>
  Math.max(
    ...CHAMBERS.map(([atX, atZ, wide, high, long]) => {
      const room = 1 - ((x - atX) / wide) ** 2 - ((z - atZ) / long) ** 2;
      return room > 0 ? 1 + high * Math.sqrt(room) : 0;
    }),
  );

/** From the line that walkers take, which bends towards the hall. */
const offPath = (x, z) => Math.abs(x - Math.min(Math.max(-z / 4, 0), 1.5));

const around = ([x, z], wide, long, angle) => [x + wide * Math.cos(angle), z + long * Math.sin(angle)];

/** Boulders, dripstones, crystals and a pool. */
export function cave() {
  const between = seeded(3);
  const boulder = ([x, z], size, tall = 0.8) =>
    rock(slate, [size, size * tall, size * between(0.8, 1.1)], between, [x, size * 0.2, z], [0, between(0, 180), 0]);
  const spike = (length, ...place) => {
    const radius = 0.07 + length * between(0.09, 0.14);
    return shard(sinter, [radius * 1.7, -0.3, radius, length * 0.2, radius * 0.5, length * 0.55, 0, length], ...place);
  };
  const cluster = (finish, [x, z], size) =>
    moved(
      [
        boulder([0, 0], size * 0.45, 0.5),
        times(9, (i) => {
          const length = size * (i ? between(0.4, 0.85) : 1.2);
          const profile = [length * 0.07, 0, length * 0.11, length * 0.8, 0, length];
          return shard(finish, profile, [0, 0, 0], [i ? between(18, 55) : 6, i * 137.5, 0]);
        }),
      ],
      [x, 0, z],
    );

  const rubble = CHAMBERS.map(([x, z, wide, , long]) =>
    times(Math.round(wide * 5), (i) => {
      const at = around([x, z], wide, long, (i / Math.round(wide * 5)) * 2 * Math.PI);
      const size = between(0.12, 0.24) * wide;
      return offPath(...at) > size + 1.3 ? boulder(at, size, between(0.7, 1.7)) : [];
    }),
  );
  const dripstones = times(190, () => {
    const [x, z] = [between(-7, 7), between(-8, 8.5)];
    const roof = roofAt(x, z);
    const fromPool = Math.hypot(x - POOL[0], z - POOL[1]);
    if (roof < 3.2 || fromPool < 1.5) return [];
    const stands = offPath(x, z) > 2.2 && fromPool > 2.6 && between(0, 1) < 0.4;
    return [
      spike(between(0.15, 0.62) * (roof - 2.3), [x, roof, z], [180, 0, 0]),
      stands ? spike(between(0.5, 2.2), [x, 0, z]) : [],
    ];
  });
  return [
    rubble,
    dripstones,
    rod(water, [2.1, 2.1], 0.04, [POOL[0], 0, POOL[1]]),
    times(26, (i) => boulder(around(POOL, 2.1, 2.1, i * 0.242), between(0.2, 0.38), 0.6)),
    cluster(crystal, POOL, 1.7),
    cluster(crystal, [1.9, 5], 0.9),
    cluster(crystal, [-2, 4.4], 0.55),
    cluster(amethyst, [4, -1.8], 1.4),
    cluster(amethyst, [2.9, -0.4], 0.55),
  ];
}
