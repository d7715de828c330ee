import '../../elements/index.ts';
import { BALLS } from '../engine/graphics/materials/balls.js';
import { againstReference, againstThree } from '../engine/graphics/materials/comparisons.js';

async function mount(content, attributes, [width, height]) {
  document.body.innerHTML = `<meep-scene paused style="width: ${width}px; height: ${height}px" ${attributes}>${content}</meep-scene>`;
  await document.body.firstElementChild.ready;
  return document.body.firstElementChild;
}

const percent = (share) => `${(100 * share).toFixed(1)}%`;

const rowsOf = (found, against, limit) =>
  Object.entries(found).map(([name, { whole, ball }]) => ({
    work: `A ball of ${name}, against ${against}`,
    ours: `${percent(whole)} off, or ${percent(ball)} over the ball alone`,
    target: `at most ${percent(limit)}`,
    met: whole <= limit,
  }));

/** Three.js takes other shares than the extension from the diffuse light under these, and black has none. */
const overBlack = (name) => [
  `${name} over black`,
  { ...BALLS[name], pbrMetallicRoughness: { ...BALLS[name].pbrMetallicRoughness, baseColorFactor: [0, 0, 0, 1] } },
];

export default async function () {
  const balls = Object.entries(BALLS);
  return [
    ...rowsOf(await againstThree(mount, [...balls, ...['specular', 'iridescence'].map(overBlack)]), 'three.js', 0.1),
    ...rowsOf(await againstReference(mount, balls, 'daylight', 16), 'the reference view in daylight', 0.05),
    ...rowsOf(await againstReference(mount, balls, 'studio', 16), 'the reference view in the studio', 0.05),
  ];
}
