// A town is seen by the thousand, so its models have few triangles.
import * as THREE from 'three';
import { box, corners, moved, rock, shard, times } from './modelling.mjs';
import { palette } from './palette.mjs';
import { seeded } from './random.mjs';

const { ivory, walnut, ebony, navy, teal, wine, stone, slate, leaf, moss, autumn } = palette;
const paint = (color, roughness) => ({ name: 'paint', color, roughness });
const TILES = { name: 'tiles', color: '#c8623c' };
const COPPER = { name: 'copper', color: '#5fa391' };
const PANE = { name: 'pane', color: '#31495e', roughness: 0.25 };

const SIDE = 6;
const STOREY = 2.7;

/** Upright, and facing +Z. */
const panel = (finish, size, position) => moved({ geometry: new THREE.PlaneGeometry(...size), finish }, position);

const allRound = (build) => times(4, (side) => moved(build(side), [0, 0, 0], [0, 90 * side, 0]));

/** The two ends of a ridge along Z. */
function gables(finish, [width, height, depth], y) {
  const outline = new THREE.Shape([-width / 2, 0, width / 2].map((x) => new THREE.Vector2(x, x ? 0 : height)));
  const end = (side) =>
    moved({ geometry: new THREE.ShapeGeometry(outline), finish }, [0, y, (side * depth) / 2], [0, 90 - 90 * side, 0]);
  return [end(-1), end(1)];
}

function pyramid(finish, width, height, y) {
  const geometry = new THREE.ConeGeometry(width / Math.SQRT2, height, 4).toNonIndexed();
  geometry.computeVertexNormals();
  return moved({ geometry, finish }, [0, y + height / 2, 0], [0, 45, 0]);
}

function house(color, shutters, storeys, roof, hipped) {
  const walls = paint(color);
  const height = storeys * STOREY + 0.5;
  const opening = (x, y) => [
    panel(shutters, [1.55, 1.3], [x, y, SIDE / 2 + 0.02]),
    panel(ivory, [0.9, 1.45], [x, y, SIDE / 2 + 0.04]),
    panel(PANE, [0.7, 1.2], [x, y, SIDE / 2 + 0.06]),
  ];
  const door = [
    panel(ivory, [1.4, 2.4], [-1.4, 1.2, SIDE / 2 + 0.02]),
    panel(shutters, [1.1, 2.2], [-1.4, 1.1, SIDE / 2 + 0.04]),
  ];
  const slopes = [-1, 1].map((side) =>
    box(roof, [4.2, 0.16, SIDE + 0.5], [1.66 * side, height + 1.1, 0], [0, 0, -37.5 * side]),
  );
  return [
    box(walls, [SIDE, height, SIDE], [0, height / 2, 0]),
    allRound((side) =>
      times(storeys, (storey) =>
        [-1.4, 1.4].map((x) => (side || storey || x > 0 ? opening(x, 1.7 + storey * STOREY) : door)),
      ),
    ),
    hipped
      ? [box(ivory, [SIDE + 0.3, 0.25, SIDE + 0.3], [0, height, 0]), pyramid(roof, SIDE + 0.6, 2, height + 0.12)]
      : [gables(walls, [SIDE, 2.3, SIDE], height), slopes],
    box(walls, [0.6, 1.8, 0.8], [1.3, height + 1.6, -1]),
  ];
}

function tower() {
  const face = { geometry: new THREE.CircleGeometry(1.1, 16), finish: ivory };
  const side = () => [
    moved({ ...face, geometry: face.geometry.clone() }, [0, 11.3, 2.03]),
    panel(ebony, [0.12, 0.9], [0, 11.7, 2.06]),
    panel(ebony, [0.65, 0.12], [0.28, 11.3, 2.06]),
    panel(walnut, [1.3, 2.4], [0, 1.2, 2.32]),
    [5, 8].map((y) => panel(PANE, [0.5, 1.4], [0, y, 2.03])),
  ];
  return [
    box(stone, [4.6, 3, 4.6], [0, 1.5, 0]),
    box(stone, [4, 10, 4], [0, 8, 0]),
    [3, 9.6, 13, 15.6].map((y) => box(ivory, [4.7, 0.3, 4.7], [0, y, 0])),
    corners(1.6, 1.6, (x, z) => box(stone, [0.8, 2.4, 0.8], [x, 14.3, z])),
    shard(autumn, [0.7, 13.8, 0.45, 14.2, 0.35, 15, 0, 15.5]),
    pyramid(COPPER, 4.6, 4.5, 15.7),
    allRound(side),
  ];
}

function tree(finish, seed) {
  const between = seeded(seed);
  return [shard(walnut, [0.18, 0, 0.1, 2.4]), rock(finish, [1.35, 1.45, 1.35], between, [0, 3.3, 0])];
}

const lamp = () => [box(ebony, [0.12, 3.2, 0.12], [0, 1.6, 0]), shard(ivory, [0.1, 3.2, 0.26, 3.7, 0, 3.9])];

function car(color) {
  const body = paint(color, 0.4);
  return [
    box(body, [1.5, 0.6, 3.2], [0, 0.6, 0]),
    box(PANE, [1.35, 0.5, 1.7], [0, 1.15, -0.25]),
    box(ivory, [1.42, 0.1, 1.8], [0, 1.45, -0.25]),
    corners(0.68, 1, (x, z) => shard(ebony, [0, -0.12, 0.36, -0.12, 0.36, 0.12, 0, 0.12], [x, 0.32, z], [0, 0, 90])),
  ];
}

export const TOWN = {
  'town-house-1': () => house('#f2c14e', teal, 2, TILES, false),
  'town-house-2': () => house('#ee8f7a', walnut, 3, TILES, true),
  'town-house-3': () => house('#f4ecdd', navy, 2, TILES, true),
  'town-house-4': () => house('#86bfc4', navy, 3, slate, false),
  'town-house-5': () => house('#f1dcb4', wine, 1, TILES, false),
  'town-tower': tower,
  'town-tree-1': () => tree(leaf, 1),
  'town-tree-2': () => tree(moss, 2),
  'town-lamp': lamp,
  'town-car-1': () => car('#d8402f'),
  'town-car-2': () => car('#2f7fc4'),
};
