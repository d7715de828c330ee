// A training dummy of sackcloth on a sprung post, 1.6 m tall. Its parts are in the model's space, at rest.
import * as THREE from 'three';
import { blob, hoop, moved, rod, rounded, times } from './modelling.mjs';
import { palette } from './palette.mjs';
import { toSkinnedGlb } from './skinning.mjs';

const { walnut, oak, ebony, ivory, ochre, teal, brass, rust } = palette;
const sackcloth = { name: 'sackcloth', color: '#d2ab73', roughness: 1 };
const paint = { name: 'paint', color: '#c23b2e', roughness: 0.8 };

const SIDES = [
  [1, 'Left'],
  [-1, 'Right'],
];

/** Each is a name, a parent and a place. */
const JOINTS = [
  ['Base', null, [0, 0, 0]],
  ['Post', 'Base', [0, 0.17, 0]],
  ['Hips', 'Post', [0, 0.58, 0]],
  ['Chest', 'Hips', [0, 0.88, 0]],
  ['Head', 'Chest', [0, 1.17, 0]],
  ['Tuft', 'Head', [0, 1.49, 0]],
  ...SIDES.flatMap(([side, name]) => [
    [`${name}Arm`, 'Chest', [side * 0.2, 1.04, 0]],
    [`${name}Hand`, `${name}Arm`, [side * 0.39, 1.04, 0]],
  ]),
];

const part = (geometry, finish, ...place) => moved({ geometry, finish }, ...place);

const ball = (finish, radii, ...place) => part(new THREE.SphereGeometry(1, 24, 14).scale(...radii), finish, ...place);

/** Turned about Y, along a smooth curve through pairs of a radius and a height. */
function sack(finish, pairs, ...place) {
  const points = new THREE.SplineCurve(pairs.map((pair) => new THREE.Vector2(...pair))).getPoints(20);
  return part(new THREE.LatheGeometry(points, 24), finish, ...place);
}

/** Gives a vertex to the joints of a chain, which hand over to one another around the given places on an axis. */
const along =
  (axis, first, ...rest) =>
  (point) =>
    rest.reduce(
      (weights, [joint, from, to]) => {
        const share = THREE.MathUtils.smoothstep(Math.abs(point[axis]), from, to);
        return [...weights.map(([name, weight]) => [name, weight * (1 - share)]), [joint, share]];
      },
      [[first, 1]],
    );

const spring = () => {
  const turns = times(
    73,
    (i) => new THREE.Vector3(0.07 * Math.cos(i * 0.39), 0.08 + i * 0.0028, 0.07 * Math.sin(i * 0.39)),
  );
  return part(new THREE.TubeGeometry(new THREE.CatmullRomCurve3(turns), 90, 0.012, 6), brass, [0, 0, 0]);
};

const BELLY = 0.255;

/** A painted patch of the belly, out to an angle from its middle. */
const patch = (finish, angle, lift) =>
  part(new THREE.SphereGeometry(BELLY + lift, 28, 5, 0, 2 * Math.PI, 0, angle), finish, [0, 0.82, 0], [104, 0, 0]);

// prettier-ignore
const trunk = () => [
  ball(sackcloth, [BELLY, BELLY, BELLY], [0, 0.82, 0]),
  sack(sackcloth, [[0.252, 0.85], [0.235, 0.96], [0.2, 1.07], [0.12, 1.15], [0.05, 1.19]], [0, 0, 0]),
  sack(sackcloth, [[0.03, 0.5], [0.14, 0.49], [0.095, 0.55], [0.1, 0.6]], [0, 0, 0]),
  hoop(walnut, 0.1, 0.016, [0, 0.56, 0]),
  [paint, ivory, paint, ivory, paint].map((finish, i) => patch(finish, 0.62 - i * 0.125, 0.012 + i * 0.0015)),
  times(12, (i) => rod(ochre, [0.016, 0.002], 0.1 + (i % 3) * 0.025, [0, 0, 0.085], [160, 0, 0]).flatMap((straw) => moved(straw, [0, 0.51, 0], [0, i * 30, 0]))),
  part(new THREE.TorusGeometry(0.11, 0.042, 10, 24), teal, [0, 1.165, 0.005], [98, 0, 0]),
  rounded(teal, [0.075, 0.17, 0.03], 0.012, [0.125, 1.085, 0.165], [-32, 32, 14]),
];

const head = () => [
  ball(sackcloth, [0.195, 0.17, 0.18], [0, 1.335, 0]),
  SIDES.map(([side]) => [
    ball(ebony, [0.027, 0.032, 0.014], [side * 0.072, 1.36, 0.163], [-8, side * 20, 0]),
    blob(ivory, [0.008, 0.008, 0.005], [side * 0.072 + 0.009, 1.372, 0.175]),
    blob(rust, [0.028, 0.018, 0.007], [side * 0.118, 1.305, 0.139], [10, side * 36, 0]),
  ]),
  part(new THREE.TorusGeometry(0.045, 0.0055, 5, 12, 2), ebony, [0, 1.325, 0.183], [14, 0, -147.3]),
  hoop(walnut, 0.036, 0.012, [0, 1.505, 0]),
  times(9, (i) =>
    rod(ochre, [0.017, 0.003], 0.12 - (i % 2) * 0.02, [0, 1.485, 0], [i && 22 + (i % 2) * 18, i * 45, 0]),
  ),
];

// prettier-ignore
const arm = (side) => moved([
  sack(sackcloth, [[0.02, 0], [0.075, 0.04], [0.072, 0.16], [0.06, 0.28], [0.04, 0.35]], [0, 0, 0]),
  hoop(walnut, 0.047, 0.013, [0, 0.335, 0]),
  ball(paint, [0.075, 0.085, 0.075], [0, 0.41, 0]),
  blob(paint, [0.031, 0.04, 0.031], [-side * 0.06, 0.39, 0.025]),
], [side * 0.13, 1.04, 0], [0, 0, -side * 90]);

const pieces = () => [
  [[rod(walnut, [0.32, 0.3], 0.05), rod(oak, [0.17, 0.14], 0.04, [0, 0.05, 0])], along('y', 'Base')],
  [[spring(), rod(oak, [0.065, 0.061], 0.32, [0, 0.25, 0])], along('y', 'Base', ['Post', 0.07, 0.27])],
  [trunk(), along('y', 'Hips', ['Chest', 0.62, 1.1])],
  [head(), along('y', 'Head', ['Tuft', 1.5, 1.56])],
  ...SIDES.map(([side, name]) => [
    arm(side),
    along('x', 'Chest', [`${name}Arm`, 0.14, 0.29], [`${name}Hand`, 0.32, 0.46]),
  ]),
];

const wave = (turns) => Math.sin(2 * Math.PI * turns);

/** Both arms, lowered by `drop` degrees and swung forwards by `reach`. */
const arms = (drop, reach, bend) =>
  Object.fromEntries(
    SIDES.flatMap(([side, name]) => [
      [`${name}Arm`, [0, -side * reach, -side * drop]],
      [`${name}Hand`, [0, -side * bend, 0]],
    ]),
  );

/** Each is a duration, and the joints' degrees at a share of it. */
const ANIMATIONS = {
  idle: [
    2.4,
    (t) => ({
      Post: [1.2 * wave(2 * t), 0, 2.5 * wave(t)],
      Chest: [0, 7 * wave(t), 3.5 * wave(t - 0.12)],
      Head: [3 * wave(2 * t - 0.2), -5 * wave(t), 6 * wave(t - 0.25)],
      Tuft: [0, 0, 14 * wave(t - 0.4)],
      ...arms(32 + 7 * wave(2 * t - 0.15), 22, 42 + 10 * wave(2 * t - 0.3)),
    }),
  ],
  hit: [
    0.8,
    (t) => {
      const recoil = (lag) => (t < lag ? 0 : wave(2 * (t - lag)) * (1 - t) ** 2);
      return {
        Post: [-24 * recoil(0), 0, 4 * recoil(0.1)],
        Chest: [-16 * recoil(0.04), 14 * recoil(0.05), 0],
        Head: [-34 * recoil(0.09), 0, 10 * recoil(0.12)],
        Tuft: [-45 * recoil(0.15), 0, 0],
        ...arms(32 - 80 * recoil(0.04), 22 + 30 * recoil(0.02), 42 - 40 * recoil(0.1)),
      };
    },
  ],
  fall: [
    1.2,
    (t) => {
      // It drops ever faster until half way, and then bounces.
      const bounce = t < 0.5 ? 0 : Math.abs(wave(2 * t)) * (2 - 2 * t) ** 2;
      const down = Math.min(1, (2 * t) ** 2);
      const flail = Math.sin(Math.PI * Math.min(1, 2 * t));
      return {
        Post: [-83 * down + 13 * bounce, 0, 0],
        Chest: [14 * flail - 10 * down, 0, 6 * down],
        Head: [24 * flail - 12 * down + 22 * bounce, 32 * down, 0],
        Tuft: [35 * flail - 25 * down, 0, 0],
        ...arms(32 - 50 * flail - 48 * down, 22 + 40 * flail - 38 * down + 45 * bounce, 42 - 48 * down),
      };
    },
  ],
};

export const dummy = () => toSkinnedGlb('Dummy', JOINTS, pieces(), ANIMATIONS);
