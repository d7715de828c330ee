// Places that owe most of their light to bounces.
import { html } from 'lit';

const PLASTER = '#ece9e2';

const wall = (position, size, paint = PLASTER) =>
  html`<meep-box position=${position} size=${size} color=${paint} specular="0"></meep-box>`;

/** Of plain shapes, since each kind of material is one more shader to compile before the first picture. */
const bayTree = (position) => html`
  <meep-group position=${position}>
    <meep-cylinder position="0 0.19 0" radius="0.19" height="0.38" color="#c4683f"></meep-cylinder>
    <meep-cylinder position="0 0.75 0" radius="0.022" height="0.8" color="#6b4a32"></meep-cylinder>
    <meep-sphere position="0 1.35 0" radius="0.3" color="#4f8a45" specular="0"></meep-sphere>
    <meep-sphere position="0 0.82 0" radius="0.18" color="#5d9a4c" specular="0"></meep-sphere>
  </meep-group>
`;

/** The way that sunlight travels at an hour of the afternoon. */
export function sunAt(hour) {
  const turn = ((hour - 15) * Math.PI) / 9;
  return [-Math.cos(turn), -0.3 - (18 - hour) * 0.11, Math.sin(turn) - 0.3];
}

/** A loggia, open to the sun between piers on its right. */
export const loggia = ({ hour, paint }) => html`
  <meep-camera position="-0.5 1.45 3.7" look-at="0.1 1.3 -2" fov="62" controls="none"></meep-camera>
  <meep-light
    type="directional"
    direction=${sunAt(hour)
      .map((part) => part.toFixed(3))
      .join(' ')}
    color="#ffe9c9"
    intensity="9"
  ></meep-light>
  ${wall('0 -0.1 0.5', '4.4 0.2 7.4', '#d8cbb8')} ${wall('0 3.1 0.5', '4.4 0.2 7.4')}
  ${wall('-2.1 1.5 0.5', '0.2 3 7.4', paint)} ${wall('0 1.5 -3.1', '4 3 0.2')} ${wall('0 1.5 4.1', '4 3 0.2')}
  ${wall('2.1 2.8 0.5', '0.2 0.4 7.4')}
  ${[-2.85, -1.2, 0.45, 2.1, 3.85].map((z) => wall(`2.1 1.3 ${z}`, '0.2 2.6 0.7'))}
  ${[0, 1, 2, 3, 4].map((step) => wall(`${-0.55 - step * 0.16} ${0.1 + step * 0.2} -2.55`, `${2.9 - step * 0.32 - 0.001} 0.2 0.9`))}
  <meep-sphere position="0.75 0.45 -1" radius="0.45" color=${PLASTER} specular="0"></meep-sphere>
  <meep-cylinder position="-1.1 0.3 -0.3" radius="0.32" height="0.6" color="#2a8c9c" roughness="0.5"></meep-cylinder>
  <meep-sphere position="-1.1 0.8 -0.3" radius="0.2" color="#f2c46b" metalness="1" roughness="0.4"></meep-sphere>
  ${bayTree('1.45 0 -2.5')}
`;

/** A gallery under a skylight. The picture and the bay trees stand behind the camera, and show only in reflections. */
export const gallery = ({ floor, mirror }) => html`
  <meep-camera position="0.7 1.35 2.2" look-at="-0.1 0.95 -2" fov="60" controls="none"></meep-camera>
  <meep-light type="directional" direction="-0.4 -1 -0.25" color="#ffe9c9" intensity="6"></meep-light>
  <meep-box position="0 -0.1 0.5" size="5.4 0.2 5.4" color="#4a4f55" roughness=${floor}></meep-box>
  ${wall('-2.6 1.5 0.5', '0.2 3 5.4', '#d9795a')} ${wall('2.6 1.5 0.5', '0.2 3 5.4')} ${wall('0 1.5 -2.1', '5 3 0.2')}
  ${wall('0 1.5 3.1', '5 3 0.2', '#a9cbd0')} ${[-1.85, 2.85].map((z) => wall(`0 3.1 ${z}`, '5.4 0.2 0.7'))}
  ${[-2.35, 2.35].map((x) => wall(`${x} 3.1 0.5`, '0.7 0.2 4'))} ${wall('-0.3 1.3 -1.98', '2.72 1.92 0.04', '#3a2b20')}
  <meep-box position="-0.3 1.3 -1.97" size="2.6 1.8 0.04" color="#f4f6f5" metalness="1" roughness=${mirror}></meep-box>
  <meep-box position="-1.2 1.7 2.98" size="1.92 1.2 0.04" texture="media/hills.svg" specular="0"></meep-box>
  ${bayTree('0.4 0 2.65')} ${bayTree('-2.1 0 1.9')}
  <meep-sphere position="-1.05 0.45 -0.9" radius="0.45" color="#f2f2f2" metalness="1" roughness="0"></meep-sphere>
  <meep-sphere id="ball" position="0.2 0.17 -0.1" radius="0.17" color="#d8352a" roughness="0.15"></meep-sphere>
  <meep-group position="1.45 0 -1" rotation="0 -25 0">
    ${wall('0 0.35 0', '0.64 0.7 0.64', '#2a8c9c')}
    <meep-sphere position="0 0.89 0" radius="0.18" color="#f2c46b" metalness="1" roughness="0.25"></meep-sphere>
    <meep-box position="0 1.01 0" size="0.6" color="#f2fbf8" transmission="1" thickness="0" roughness="0"></meep-box>
  </meep-group>
`;

/** A room at night, and a lamp in the next. */
export const nightRoom = ({ angle, lamp }) => html`
  <meep-camera position="-0.7 1.4 3.7" look-at="0 1.15 0" fov="60" controls="none"></meep-camera>
  <meep-light position="1.25 1.9 -1.3" color=${lamp} intensity="13"></meep-light>
  <meep-box position="0 -0.1 0.8" size="4.4 0.2 6.8" texture="media/floorboards.svg" roughness="0.6"></meep-box>
  ${wall('0 2.8 0.8', '4.4 0.2 6.8')} ${wall('2.1 1.35 0.8', '0.2 2.7 6.8')} ${wall('0 1.35 4.1', '4 2.7 0.2')}
  ${wall('-2.1 1.35 0.8', '0.2 2.7 6.8')} ${wall('0 1.35 -2.5', '4 2.7 0.2', '#f0cf9c')}
  ${wall('-1.1 1.35 0', '1.8 2.7 0.2', '#a9cbd0')} ${wall('1.5 1.35 0', '1 2.7 0.2', '#a9cbd0')}
  ${wall('0.4 2.45 0', '1.2 0.5 0.2', '#a9cbd0')}
  <meep-group id="door" position="1 0 0.07" rotation="0 ${180 + angle} 0">
    <meep-model src="media/door.glb"></meep-model>
  </meep-group>
  <meep-box position="-1.1 1.7 0.11" size="1.12 0.7 0.03" texture="media/hills.svg" specular="0"></meep-box>
  <meep-model src="media/armchair.glb" position="-1.2 0 0.9" rotation="0 35 0"></meep-model>
  ${bayTree('0.7 0 -1.9')}
`;

/** Each letter's strokes, from x y to x y in a square of side 2. */
// prettier-ignore
const LETTERS = [
  [[0, 0, 0, 2], [0, 2, 0.7, 0.8], [0.7, 0.8, 1.4, 2], [1.4, 2, 1.4, 0]],
  [[0.1, 0, 0.1, 2], [0.1, 2, 1.2, 2], [0.1, 1, 1, 1], [0.1, 0, 1.2, 0]],
  [[0, 0, 0, 2], [0, 2, 1.1, 2], [0, 1, 0.9, 1], [0, 0, 1.1, 0]],
  [[-0.1, 0, -0.1, 2], [-0.1, 2, 1, 2], [1, 2, 1, 0.9], [1, 0.9, -0.1, 0.9]],
];

const tube = ([x0, y0, x1, y1], color, glow) => html`
  <meep-box
    .position=${[(x0 + x1) / 2, (y0 + y1) / 2, 0]}
    .rotation=${[0, 0, (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI]}
    .size=${[Math.hypot(x1 - x0, y1 - y0) + 0.16, 0.18, 0.18]}
    color="black"
    emissive=${color}
    emissive-intensity=${glow}
  ></meep-box>
`;

/** A porch at night, with no light but its signs. */
export const porch = ({ color, glow }) => html`
  <meep-camera position="0.9 1.35 4" look-at="-0.25 1.3 0" fov="54" controls="none"></meep-camera>
  <meep-box position="0 -0.1 1.5" size="7 0.2 6" texture="media/tiles.svg" roughness="0.6"></meep-box>
  ${wall('0 1.5 -0.6', '7 3 0.2', '#77748a')} ${wall('-1.9 1.5 0.7', '0.2 3 2.4')}
  ${wall('0.75 3.1 0.6', '5.5 0.2 2.6')}
  <meep-group id="sign" position="-1.05 1.75 -0.25" scale="0.27">
    ${LETTERS.map(
      (strokes, i) =>
        html`<meep-group position="${2 * i} 0 0">${strokes.map((at) => tube(at, color, glow))}</meep-group>`,
    )}
  </meep-group>
  <meep-box
    position="-1.65 1.3 -0.2"
    size="0.04 1.8 0.05"
    color="black"
    emissive="#38d6ff"
    emissive-intensity="12"
  ></meep-box>
  <meep-model src="media/chair.glb" position="-0.85 0 0.45" rotation="0 55 0"></meep-model>
  <meep-cylinder position="0 0.72 0.6" radius="0.42" height="0.04" color=${PLASTER}></meep-cylinder>
  <meep-cylinder position="0 0.35 0.6" radius="0.04" height="0.7" color=${PLASTER}></meep-cylinder>
  <meep-sphere position="0.05 0.85 0.6" radius="0.11" color=${PLASTER} roughness="0.4"></meep-sphere>
  ${bayTree('1.05 0 0.05')}
`;
