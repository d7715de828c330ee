// The product of the product page: a lamp of twisted glass under a pleated shade, in five finishes.
import { Vector3 } from 'three';
import { times } from './modelling.mjs';
import { png } from './png.mjs';
import { seeded } from './random.mjs';
import { linear, toShowpiece } from './showpiece.mjs';
import { ball, filleted, lathe, placed, spline, tube, TURN } from './sweeps.mjs';

const [FLUTES, PLEATS] = [16, 60];
/** The pleats across one tile of the shade's maps. */
const TILE = 6;
const SHADE = { low: [0.19, 0.335], high: [0.098, 0.52] };

// prettier-ignore
const BODY = spline([
  [0.044, 0.026], [0.076, 0.043], [0.101, 0.078], [0.104, 0.118], [0.084, 0.162], [0.052, 0.2], [0.03, 0.236], [0.021, 0.274],
]);

/** From 0 in the crease between two flutes to 1 on a crest. */
const crest = (turns) => (Math.sqrt(Math.sin(Math.PI * turns) ** 2 + 0.06) - 0.245) / 0.785;

function glass() {
  const profile = BODY.getSpacedPoints(44).map(({ x, y }) => [x, y]);
  const fluted = (u, v) => [1 + 0.1 * Math.min(8 * v, 1) * (crest(u * FLUTES) - 0.7), 0.2 * v + 0.16 * v ** 3];
  return lathe(profile, FLUTES * 10, fluted);
}

/** A turned part, from its radius, height and fillet in millimetres at each corner. */
const turned = (sides, ...corners) => lathe(filleted(corners.map((corner) => corner.map((mm) => mm / 1000))), sides);

/** A band of fine ribs. */
const knurled = (radius, low, high, ribs) =>
  lathe(
    [low, high].map((height) => [radius / 1000, height / 1000]),
    ribs * 4,
    (u) => [1 + (0.35 / radius) * Math.cos(TURN * u * ribs), 0],
  );

/** Where the dimmer and the cord leave the foot. */
const [DIMMER, OUTLET] = [
  [0.5, 0, 0.866],
  [0, 0, -1],
];
const onFoot = (surface, way) => placed(surface, [0.067 * way[0], 0.0125, 0.067 * way[2]], way);

function metal() {
  const [topRadius, top] = SHADE.high;
  const spoke = (turns) =>
    [0.004, topRadius - 0.003].map((radius) =>
      new Vector3().setFromCylindricalCoords(radius, TURN * turns, top - 0.004),
    );
  // prettier-ignore
  return [
    turned(72, [0, 1.5], [72, 1.5, 1], [72, 4.5, 1], [68, 4.5], [68, 22, 2], [54, 23.5, 1.5], [52, 29, 2], [0, 29]),
    turned(40, [0, 270], [24, 270, 1], [24, 279, 2], [12, 283, 4], [7, 294, 4], [7, 312, 2], [11, 314, 1], [11, 318, 1], [7, 320, 1.5], [7, 330, 2], [18, 336, 4], [18, 378, 1], [0, 378]),
    knurled(24.3, 272, 276.5, 48),
    turned(16, [4.5, 28], [4.5, 271]),
    turned(24, [0, 512], [10, 512, 1], [10, 519, 1], [3.5, 522, 2], [3.5, 531, 1], [7, 534], [0, 534]),
    turned(8, [2, 460], [2, 513]),
    times(3, (i) => tube(spoke(i / 3), 0.0013, 6)),
    onFoot(turned(24, [3, 0], [3, 4], [7.5, 4, 0.6], [7.5, 14, 1], [0, 14.4]), DIMMER),
    onFoot(knurled(7.8, 5, 12.6, 20), DIMMER),
    onFoot(turned(16, [5.6, 0], [5.6, 7, 1], [0, 7]), OUTLET),
  ];
}

function pullChain() {
  const [x, z] = [-0.04, 0.034];
  return [
    tube([new Vector3(0, 0.35, 0), new Vector3(x, 0.35, z)], 0.002, 6),
    times(21, (bead) => placed(ball(0.0018, 8), [x, 0.348 - 0.0038 * bead, z])),
    placed(turned(16, [0, 0], [5.6, 0, 3.2], [1.6, 19, 1], [0, 19]), [x, 0.252, z]),
  ];
}

/** The radius and the height of the shade, from 0 at its bottom to 1 at its top, moved outward by `out`. */
const onShade = (share, out = 0) => SHADE.low.map((low, i) => low + (SHADE.high[i] - low) * share + (i ? 0 : out));

/** From 0 in a fold to 1 on a pleat's edge. */
const ridge = (pleats) => 0.5 - Math.asin(0.97 * Math.cos(TURN * pleats)) / (2 * Math.asin(0.97));

/** They end just inside the binding. */
const pleats = () =>
  lathe(
    times(5, (row) => onShade(0.03 + (0.945 * row) / 4)),
    PLEATS * 8,
    (u, v) => [1 + (0.0065 * (ridge(u * PLEATS) - 1)) / onShade(v)[0], 0],
  );

/** The tape that is folded over each rim. */
const binding = (from, to) =>
  lathe(
    filleted([
      onShade((from + to) / 2, -0.008),
      [...onShade(from, -0.008), 0.001],
      [...onShade(from, 0.0022), 0.0015],
      [...onShade(to, 0.0022), 0.0015],
      [...onShade(to, -0.008), 0.001],
      onShade((from + to) / 2, -0.008),
    ]),
    96,
  );

// prettier-ignore
const CORD = spline([
  [0, 0.0125, -0.07], [0.002, 0.01, -0.095], [0.025, 0.0042, -0.135], [0.085, 0.0042, -0.148], [0.135, 0.0042, -0.105],
  [0.142, 0.0042, -0.04], [0.152, 0.006, 0.005], [0.168, 0.013, 0.035], [0.174, 0.0145, 0.046],
]);

/** Two cores, twisted together. */
const cord = () =>
  times(2, (core) => {
    const points = times(161, (step) => {
      const along = CORD.getTangentAt(step / 160);
      const out = new Vector3(0, 1, 0).cross(along).setLength(0.0019);
      return out.applyAxisAngle(along, TURN * (step / 8 + core / 2)).add(CORD.getPointAt(step / 160));
    });
    return tube(points, 0.0022, 6);
  });

function plug() {
  const [end, way] = [CORD.getPointAt(1), CORD.getTangentAt(1).setY(0).normalize()];
  const pinAt = (side) => new Vector3(way.z, 0, -way.x).multiplyScalar(side).add(end);
  return {
    // prettier-ignore
    body: placed(turned(32, [0, -3], [5.5, -3, 1], [6.5, 9, 5], [14.5, 16, 5], [14.5, 27, 1.5], [0, 27]), end, way),
    pins: [-0.008, 0.008].map((side) => placed(turned(10, [2, 26], [2, 44, 1.6], [0, 44]), pinAt(side), way)),
  };
}

/** Gives the cloth's openness, from 0 to 1: threads of uneven weight, down and across. */
function linen() {
  const between = seeded(7);
  const [warp, weft, lengths] = times(3, () => times(192, () => between(0, 1)));
  return (u, v) => {
    const [x, y] = [u, v].map((value) => Math.floor(value * 192));
    const slub = 0.5 + 0.5 * Math.cos(TURN * (u + lengths[y]));
    return 0.35 * warp[x] + 0.65 * (1 - weft[y] ** 2 * slub);
  };
}

function shadeMaps() {
  const open = linen();
  const repeat = [PLEATS / TILE, 1];
  const cloth = (u, v) => [(0.88 + 0.12 * open(u, v)) * (0.88 + 0.12 * ridge(u * TILE))];
  // The cloth is brightest level with the bulb, and reddens where less light comes through.
  const glow = (u, v) => {
    const light = (0.15 + 0.85 / (1 + ((v - 0.56) / 0.3) ** 2)) * (0.45 + 0.55 * ridge(u * TILE + 0.1));
    return [0.62, 0.74, 0.95].map((power) => light ** power);
  };
  return { baseColorTexture: { png: png(192, cloth), repeat }, emissiveTexture: { png: png(96, glow), repeat } };
}

/** Light crosses more glass at the belly than at the neck, and more on a crest than in a crease. */
const depthMap = () => ({
  png: png(64, (u, v) => [(BODY.getPointAt(1 - v).x / 0.106) * (0.4 + 0.6 * crest(u))]),
  repeat: [FLUTES, 1],
});

/** Spun on a lathe, so that its highlights stretch along its profile. */
const spun = (name, color) => ({
  name,
  color,
  metalness: 1,
  roughness: 0.26,
  extensions: { anisotropy: { anisotropyStrength: 0.6, anisotropyRotation: Math.PI / 2 } },
});

const silk = (name, color, sheen) => ({
  name,
  color,
  roughness: 0.8,
  extensions: { sheen: { sheenColorFactor: linear(sheen), sheenRoughnessFactor: 0.45 } },
});

function finishes() {
  const thicknessTexture = depthMap();
  const clear = (name, tint) => ({
    name,
    color: '#ffffff',
    roughness: 0.03,
    extensions: {
      transmission: { transmissionFactor: 1 },
      volume: { thicknessFactor: 0.12, thicknessTexture, attenuationColor: linear(tint), attenuationDistance: 0.06 },
    },
  });
  const pearl = {
    name: 'Pearl glass',
    color: '#efe6df',
    roughness: 0.25,
    metalness: 0.35,
    extensions: {
      clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.03 },
      iridescence: {
        iridescenceFactor: 1,
        iridescenceIOR: 1.6,
        iridescenceThicknessMinimum: 220,
        iridescenceThicknessMaximum: 460,
        iridescenceThicknessTexture: thicknessTexture,
      },
    },
  };
  const [brass, nickel] = [spun('Brass', '#edcf96'), spun('Nickel', '#dcd8d0')];
  const shared = {
    Shade: { ...silk('Shade', '#f0e6d4', '#5c584e'), glow: { color: '#ffca70', strength: 0.72 }, maps: shadeMaps() },
    Lining: { name: 'Lining', color: '#d9d1c0', glow: { color: '#ffdca8', strength: 1 } },
    Bulb: { name: 'Bulb', color: '#f4f1ea', roughness: 0.2, glow: { color: '#ffe9c4', strength: 4 } },
    Plug: { name: 'Plug', color: '#1d1916', roughness: 0.3 },
  };
  const variant = (Glass, Metal, ...trim) => ({ ...shared, Glass, Metal, Trim: silk(`${Glass.name} trim`, ...trim) });
  return {
    Kelp: variant(clear('Kelp glass', '#4f9a78'), brass, '#17453a', '#4f9a84'),
    Amber: variant(clear('Amber glass', '#d9a05c'), brass, '#7a3d14', '#c98a4b'),
    Garnet: variant(clear('Garnet glass', '#ba5a5e'), brass, '#571522', '#b3586a'),
    Cobalt: variant(clear('Cobalt glass', '#5c86cc'), nickel, '#16264f', '#5a76b8'),
    Pearl: variant(pearl, nickel, '#8f8378', '#cfc5ba'),
  };
}

export function tableLamp() {
  const { body, pins } = plug();
  const parts = {
    Glass: [glass(), placed(ball(0.011, 24), [0, 0.543, 0])],
    Metal: [metal(), pullChain(), pins],
    Shade: pleats(),
    // From the top down, so that it faces inward.
    Lining: lathe([onShade(1, -0.0075), onShade(0, -0.0075)], 96),
    Trim: [binding(-0.005, 0.04), binding(0.965, 1.005), cord(), turned(48, [0, 0], [69, 0], [69, 1.6])],
    Bulb: placed(ball(0.036, 24), [0, 0.41, 0]),
    Plug: body,
  };
  return toShowpiece(parts, finishes());
}
