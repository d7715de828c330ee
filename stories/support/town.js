// A town of seven blocks by seven, around a square.
import { html } from 'lit';

/** In metres: from one block's middle to the next, and from its middle to its kerb and to its cars' lane. */
const [PITCH, KERB, LANE] = [30, 11.6, 13.2];
const BLOCKS = [-3, -2, -1, 0, 1, 2, 3].flatMap((x, _, all) => all.map((z) => [x, z]));
const PARKS = ['0,1', '-2,-1', '2,-2', '1,3'];
const SIDES = [0, 90, 180, 270];
const BEND = 3;
const SPEED = 5;

/** One of `count`, the same each time for the same numbers. */
const pick = (count, ...keys) =>
  1 + (Math.floor(1e4 * Math.abs(Math.sin(keys.reduce((sum, key) => 7.31 * sum + key, 1)))) % count);

/** A point that is `across` and `out` from a block's middle, on the side that faces that way. */
function onSide(angle, across, out, y = 0.15) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((angle * Math.PI) / 180));
  return [across * cos + out * sin, y, out * cos - across * sin];
}

const model = (name, position, angle = 0) =>
  html`<meep-model src="media/town-${name}.glb" .position=${position} .rotation=${[0, angle, 0]}></meep-model>`;

const slab = (side, height, color) =>
  html`<meep-box .position=${[0, height / 2, 0]} .size=${[side, height, side]} color=${color} specular="0"></meep-box>`;

const tree = (position, ...keys) => model(`tree-${pick(2, ...keys)}`, position, 30 * pick(12, ...keys));

function block([x, z]) {
  const houses = (angle) =>
    [0, 6].map((across) => model(`house-${pick(5, x, z, angle, across)}`, onSide(angle, across, 6), angle));
  const grove = (angle) => [tree(onSide(angle, 5.5, 6), x, z, angle), tree(onSide(angle, -1, 4), z, x, angle)];
  const pavement = (angle) => [
    [-5, 5].map((across) => tree(onSide(angle, across, KERB - 0.9), x, z, angle, across)),
    model('lamp', onSide(angle, KERB - 0.7, KERB - 0.7)),
  ];
  const isPark = PARKS.includes(`${x},${z}`);
  const square = [slab(12, 0.3, '#d9a988'), model('tower', [0, 0.3, 0])];
  return html`
    <meep-group .position=${[x * PITCH, 0, z * PITCH]}>
      ${slab(2 * KERB, 0.15, '#e2d6c0')} ${SIDES.map(pavement)}
      ${isPark ? [slab(18, 0.22, '#86a84e'), SIDES.map(grove)] : x || z ? SIDES.map(houses) : square}
    </meep-group>
  `;
}

/** The blocks that a car drives round. Each has its lane to itself. */
const ROUNDS = BLOCKS.filter(([x, z]) => Math.abs(x) + Math.abs(z) <= 3);

function poseOfCar(index, time) {
  const [x, z] = ROUNDS[index];
  const straight = LANE - BEND;
  const quarter = 2 * straight + (BEND * Math.PI) / 2;
  const gone = SPEED * time + 37 * index;
  const along = gone % quarter;
  const turned = Math.max(along - 2 * straight, 0) / BEND;
  const side = 90 * (Math.floor(gone / quarter) % 4);
  const across = Math.min(along - straight, straight) + BEND * Math.sin(turned);
  const [left, , ahead] = onSide(side, across, straight + BEND * Math.cos(turned));
  return { position: [x * PITCH + left, 0, z * PITCH + ahead], angle: side + 90 + (turned * 180) / Math.PI };
}

export function driveCars({ target, time }) {
  target.querySelectorAll('#cars > *').forEach((car, index) => {
    const { position, angle } = poseOfCar(index, time);
    Object.assign(car, { position, rotation: [0, angle, 0] });
  });
}

const cars = ROUNDS.map((_, index) => poseOfCar(index, 0)).map(({ position, angle }, index) =>
  model(`car-${1 + (index % 2)}`, position, angle),
);

export const town = html`
  <meep-camera position="21 23 46" look-at="-2 3 -2" fov="42"></meep-camera>
  <meep-light type="directional" direction="0.75 -0.55 -0.3" color="#ffe6c2" intensity="4.5"></meep-light>
  <meep-box position="0 -0.5 0" size="216 1 216" color="#8f8a88" specular="0"></meep-box>
  <meep-plane position="0 -0.6 0" size="3000" color="#4f9fbd" specular="0" shadows="off" gi="off"></meep-plane>
  ${BLOCKS.map(block)}
  <meep-group id="cars">${cars}</meep-group>
`;
