// A city's houses are carved in full, with no thought for how many are seen: the kit makes their levels of detail.
import * as THREE from 'three';
import { box, corners, moved, times } from './modelling.mjs';
import { palette } from './palette.mjs';

const { ivory, walnut, brass, leaf, water } = palette;
const TILES = { name: 'tiles', color: '#b9593a' };
const COPPER = { name: 'copper', color: '#5fa391', roughness: 0.6 };
const PANE = { name: 'pane', color: '#2f465a', roughness: 0.25 };
const PAVING = { name: 'paving', color: '#cdbfa8' };

const [BAYS, BAY, ARCADE, STOREY] = [5, 3.2, 4.6, 3.4];
const SIDE = BAYS * BAY;
const FRONT = SIDE / 2;

const allRound = (build) => times(4, (side) => moved(build(side), [0, 0, 0], [0, 90 * side, 0]));
const inBays = (build) => times(BAYS, (bay) => moved(build(bay), [(bay - (BAYS - 1) / 2) * BAY, 0, FRONT]));

/** Turns a smooth curve through `profile`, which is radius, height and so on. `flutes` ripple its side. */
function lathe(finish, profile, [steps, sides], position, flutes = 0) {
  const points = times(profile.length / 2, (i) => new THREE.Vector2(profile[2 * i], profile[2 * i + 1]));
  const geometry = new THREE.LatheGeometry(new THREE.SplineCurve(points).getPoints(steps), sides);
  const { position: at } = geometry.attributes;
  for (let i = 0; flutes && i < at.count; i++) {
    const ripple = 1 + 0.04 * Math.cos(flutes * Math.atan2(at.getX(i), at.getZ(i)));
    at.setXYZ(i, at.getX(i) * ripple, at.getY(i), at.getZ(i) * ripple);
  }
  if (flutes) geometry.computeVertexNormals();
  return moved({ geometry, finish }, position);
}

const BALUSTER = [0.07, 0, 0.04, 0.1, 0.085, 0.25, 0.035, 0.55, 0.06, 0.72];
const URN = [0.2, 0, 0.08, 0.15, 0.3, 0.5, 0.26, 0.75, 0.1, 0.9, 0, 1.15];

function balustrade(width, y, z) {
  const count = Math.round(width / 0.32);
  return [
    times(count, (i) => lathe(ivory, BALUSTER, [7, 10], [((i + 0.5) / count - 0.5) * width, y, z])),
    box(ivory, [width + 0.1, 0.1, 0.22], [0, y + 0.76, z]),
  ];
}

const column = (x, z) => [
  box(ivory, [0.75, 0.25, 0.75], [x, 0.125, z]),
  lathe(ivory, [0.27, 0.25, 0.27, 1.2, 0.22, 2.75], [3, 48], [x, 0, z], 12),
  lathe(ivory, [0.22, 2.7, 0.3, 2.8, 0.35, 2.92], [4, 24], [x, 0, z]),
  box(ivory, [0.75, 0.14, 0.75], [x, 2.98, z]),
];

/** The wall over one bay's arch. */
function spandrel(finish) {
  const [half, spring] = [BAY / 2, 3.05];
  const radius = half - 0.33;
  const arch = times(25, (i) => [
    -radius * Math.cos((i * Math.PI) / 24),
    spring + radius * Math.sin((i * Math.PI) / 24),
  ]);
  const points = [...arch, [half, spring], [half, ARCADE], [-half, ARCADE], [-half, spring]];
  const outline = new THREE.Shape(points.map((point) => new THREE.Vector2(...point)));
  const geometry = new THREE.ExtrudeGeometry(outline, { depth: 0.6, bevelEnabled: false });
  return moved({ geometry, finish }, [0, 0, -0.6]);
}

const casement = (shutters, y, hasBalcony) => [
  box(ivory, [1.3, 2.1, 0.12], [0, y + 1.6, 0.04]),
  box(PANE, [1, 1.8, 0.06], [0, y + 1.6, 0.1]),
  box(ivory, [0.06, 1.8, 0.06], [0, y + 1.6, 0.14]),
  box(ivory, [1.7, 0.16, 0.34], [0, y + 2.8, 0.14]),
  [-0.92, 0.92].map((x) => box(shutters, [0.5, 1.9, 0.07], [x, y + 1.6, 0.06])),
  hasBalcony ? [box(ivory, [2.2, 0.16, 0.8], [0, y + 0.3, 0.4]), balustrade(2, y + 0.38, 0.68)] : [],
];

const fountain = () => [
  lathe(ivory, [1.9, 0, 2, 0.3, 2.1, 0.55, 1.85, 0.55, 1.8, 0.3], [12, 96], [0, 0, 0], 24),
  moved({ geometry: new THREE.CircleGeometry(1.9, 32), finish: water }, [0, 0.4, 0], [-90, 0, 0]),
  lathe(ivory, [0.45, 0.3, 0.16, 0.9, 0.3, 1.3, 0.95, 1.6, 0.8, 1.62, 0, 1.55], [24, 64], [0, 0, 0], 16),
  moved({ geometry: new THREE.TorusKnotGeometry(0.36, 0.09, 200, 16), finish: brass }, [0, 2.25, 0]),
  corners(4, 4, (x, z) => [
    lathe(TILES, [0.3, 0, 0.5, 0.4, 0.52, 0.7, 0, 0.68], [8, 24], [x, 0, z]),
    lathe(leaf, [0, 0.6, 0.55, 1, 0.45, 1.7, 0, 2.5], [16, 40], [x, 0, z], 9),
  ]),
];

function roof(y, domed) {
  const hip = new THREE.ConeGeometry((SIDE - 2) / Math.SQRT2, 2.6, 4).toNonIndexed();
  hip.computeVertexNormals();
  const dome = [3.4, 0, 3.3, 1.4, 2.3, 3.2, 0.6, 4.2, 0.45, 5, 0, 6.2];
  return [
    moved({ geometry: hip, finish: TILES }, [0, y + 1.3, 0], [0, 45, 0]),
    domed
      ? [
          lathe(ivory, [3.6, 0, 3.4, 1.2, 3.6, 2.4], [4, 48], [0, y, 0]),
          lathe(COPPER, dome, [24, 96], [0, y + 2.3, 0], 16),
        ]
      : [],
  ];
}

/** Storeys over an open hall, which a walker can enter from any side. */
function palace(color, shutters, storeys, domed) {
  const walls = { name: 'walls', color };
  const top = ARCADE + storeys * STOREY;
  return [
    box(PAVING, [SIDE + 3, 0.1, SIDE + 3], [0, -0.04, 0]),
    box(walls, [SIDE, top - ARCADE, SIDE], [0, (top + ARCADE) / 2, 0]),
    box(ivory, [SIDE + 0.3, 0.24, SIDE + 0.3], [0, ARCADE, 0]),
    box(ivory, [SIDE + 0.9, 0.35, SIDE + 0.9], [0, top, 0]),
    allRound(() => [
      inBays((bay) => [
        column(bay ? -BAY / 2 : 0.3 - BAY / 2, -0.3),
        spandrel(walls),
        times(storeys, (storey) => casement(shutters, ARCADE + storey * STOREY, !storey || bay === 2)),
      ]),
      balustrade(SIDE - 0.4, top + 0.17, FRONT + 0.1),
      lathe(
        ivory,
        URN.map((size) => 1.5 * size),
        [16, 24],
        [FRONT + 0.1, top + 0.17, FRONT + 0.1],
      ),
    ]),
    fountain(),
    roof(top + 0.17, domed),
  ];
}

export const CITY = {
  'city-palace-1': () => palace('#e9b65c', palette.teal, 1, false),
  'city-palace-2': () => palace('#e39478', walnut, 2, false),
  'city-palace-3': () => palace('#efe2c8', palette.navy, 3, true),
};
