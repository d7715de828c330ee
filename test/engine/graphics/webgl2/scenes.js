// Scenes that between them have all that WebGL2 draws, each with the most that it may differ from WebGPU's picture.
import { mountScene } from '../../../support/scene.js';

const ASSETS = '/stories/assets';
const CAMERA = '<meep-camera position="2.2 1.8 3" look-at="0 0.5 0"></meep-camera>';
const sun = (more = '') => `<meep-light type="directional" direction="-1 -2 0.5" intensity="3" ${more}></meep-light>`;
const THINGS = `${CAMERA}<meep-box position="-1 0.5 0" color="red"></meep-box>
  <meep-sphere position="1 0.6 0" radius="0.6" metalness="1" roughness="0.3"></meep-sphere>`;
const PLACE = `${THINGS}<meep-plane size="8" color="#999"></meep-plane>`;
const lamp = (i) =>
  `<meep-light position="${(i % 10) / 2 - 2.5} 0.3 ${i / 15 - 2}" range="1" intensity="0.1" color="hsl(${37 * i} 90% 60%)" shadows="off"></meep-light>`;

export const SCENES = {
  'a sun': [PLACE + sun()],
  'a sun over a ground of kilometres': [
    `${THINGS}<meep-box size="4000 1 4000" position="0 -0.5 0"></meep-box>${sun()}`,
  ],
  'a point, a spot and seventy lamps': [
    `${PLACE}<meep-light position="0 2 1" intensity="8"></meep-light>
    <meep-light type="spot" position="2 3 -1" look-at="0 0 0" color="lime" intensity="20"></meep-light>
    ${Array.from({ length: 70 }, (_, i) => lamp(i)).join('')}`,
    'sky="#111"',
  ],
  maps: [
    `${CAMERA}${sun()}<meep-box size="2" texture="${ASSETS}/brick.png" normal-map="${ASSETS}/brick-normal.png"
      roughness-map="${ASSETS}/zellige-roughness.png"></meep-box>`,
  ],
  'cut-outs and their shadows': [
    PLACE +
      sun() +
      [0, 1, 2]
        .map(
          (i) =>
            `<meep-plane size="2" rotation="70 0 0" position="${-i} 1 ${1 - 3 * i}" texture="${ASSETS}/fern.svg"></meep-plane>`,
        )
        .join(''),
  ],
  'a panorama, turned': [PLACE, `sky="${ASSETS}/evening.hdr" sky-rotation="70"`],
  'a ground shadow on a clear background': [THINGS + sun(), 'sky="studio" background="transparent" ground-shadow="1"'],
  'fog and AgX': [PLACE + sun(), 'fog="6" tone-mapping="agx"'],
  'bloom and a meter': [
    `${PLACE}<meep-sphere position="0 1.5 0" radius="0.2" emissive="orange" emissive-intensity="40"></meep-sphere>`,
    'bloom="1" exposure="auto" sky="#234"',
  ],
  'glass and a blended sheet': [
    `${PLACE}${sun()}<meep-sphere position="1 0.8 1.3" radius="0.5" transmission="1" thickness="1" roughness="0.15"></meep-sphere>
    <meep-box position="-1 1 1.2" size="1 2 0.05" opacity="0.5" color="blue"></meep-box>`,
    '',
    0.01,
  ],
  'a hollow glass, and a blended sheet behind it': [
    `${CAMERA}<meep-box position="-0.6 0.5 -1" size="2 1 0.05" opacity="0.5" color="blue"></meep-box>
    <meep-csg position="0.6 0.6 0.8">
      <meep-cylinder radius="0.5" height="1.2" transmission="1" thickness="0.05" roughness="0"></meep-cylinder>
      <meep-cylinder operation="subtract" radius="0.45" height="1.4" transmission="1" thickness="0.05" roughness="0"></meep-cylinder>
    </meep-csg>`,
    '',
    0.01,
  ],
  'the shadow of stained glass': [
    `${PLACE}${sun()}<meep-light position="-1.5 3 1.5" intensity="10"></meep-light>
    <meep-box position="0 2.2 1" size="3 0.02 1.5" transmission="1" roughness="0" color="#f82"></meep-box>`,
    'sky="#444"',
    0.015,
  ],
  'soft shadows': [
    `${PLACE}${sun('radius="5"')}<meep-light position="-2 2.5 1" radius="0.3" intensity="8"></meep-light>`,
    'sky="#333"',
    0.01,
  ],
  'a skin': [`${sun()}<meep-model src="${ASSETS}/dummy.glb" animation="*" current-time="0.3" speed="0"></meep-model>`],
  ...Object.fromEntries(
    ['albedo', 'normals', 'direct', 'indirect'].map((view) => [`view="${view}"`, [PLACE + sun(), `view="${view}"`]]),
  ),
};

/** A scene's radiance, and the picture as it is shown, over a grey page. */
export async function picturesOf(renderer, content, attributes = '', size = [96, 72]) {
  const scene = await mountScene(content, `renderer="${renderer}" ${attributes}`, size);
  await scene.step();
  const [width, height] = size;
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  Object.assign(pen, { fillStyle: '#888' }).fillRect(0, 0, width, height);
  pen.drawImage(await createImageBitmap(await scene.toBlob()), 0, 0);
  const pictures = [await scene.capture(), pen.getImageData(0, 0, width, height)];
  scene.remove();
  return pictures;
}
