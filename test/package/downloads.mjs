// What pages fetch of the plain scripts. The benchmark reports it, and the long checks hold it to its limits.
import { join } from 'node:path';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { fetchInLockStep } from './lock-step.mjs';

export const BOX_MODEL = '/test/fixtures/box.glb';

const CAMERA_AND_SUN =
  '<meep-camera position="2 2 3" look-at="0 0 0"></meep-camera><meep-light type="directional"></meep-light>';
const EMITTER = '<audio-emitter src="/stories/assets/chimes.wav" position="1 1 1"></audio-emitter>';
const scene = (content, attributes = '') =>
  `<meep-scene style="width: 32px; height: 24px" ${attributes}>${CAMERA_AND_SUN}${content}</meep-scene>`;
const GLTF_BOX = scene(`<meep-model src="${BOX_MODEL}"></meep-model>`);

/** `limits` has the most that each figure of `figuresOf` may be. */
export const PAGES = {
  viewer: {
    work: 'one glTF box, by viewer.js',
    script: 'viewer.js',
    markup: GLTF_BOX,
    limits: { bytes: 70_000, tripsToModel: 2, tripsToLastChunk: 3 },
  },
  model: {
    work: 'one glTF box, by meep-elements.js',
    script: 'meep-elements.js',
    markup: GLTF_BOX,
    limits: { bytes: 100_000, tripsToModel: 2, tripsToLastChunk: 3 },
  },
  shape: {
    work: 'one lit shape',
    script: 'meep-elements.js',
    markup: scene('<meep-box></meep-box>'),
    limits: { bytes: 80_000, tripsToLastChunk: 3 },
  },
  furnished: {
    work: 'a textured model, a lamp and a panorama',
    script: 'meep-elements.js',
    markup: scene(
      '<meep-model src="/stories/assets/table-lamp.glb"></meep-model><meep-light position="1 2 1"></meep-light>',
      'sky="/stories/assets/evening.hdr"',
    ),
    limits: { tripsToModel: 2 },
  },
  panorama: {
    work: 'one glTF box in a panorama',
    script: 'viewer.js',
    markup: scene(`<meep-model src="${BOX_MODEL}"></meep-model>`, 'sky="/stories/assets/evening.hdr"'),
    limits: { tripsToModel: 2, tripsToLastChunk: 3 },
  },
  animated: {
    work: 'a skinned model',
    script: 'viewer.js',
    markup: scene('<meep-model src="/stories/assets/dummy.glb" animation="*"></meep-model>'),
    limits: { tripsToModel: 2 },
  },
  largest: {
    work: 'a model, <probe-gi>, <acoustic-field> and an emitter',
    script: 'meep-elements.js',
    markup: scene(`<meep-model src="/stories/assets/armchair.glb"></meep-model>${EMITTER}
      <probe-gi ray-budget="8192"></probe-gi><acoustic-field></acoustic-field>`),
    limits: { bytes: 330_000, tripsToModel: 2, tripsToLastChunk: 3 },
  },
  sound: {
    work: 'a sound, by audio.js',
    script: 'audio.js',
    markup: EMITTER,
    limits: { bytes: 120_000, tripsToLastChunk: 3 },
  },
  bar: {
    work: 'the resource bar alone',
    script: 'segmented-resource-bar.js',
    markup: '<segmented-resource-bar></segmented-resource-bar>',
    limits: { bytes: 12_000 },
  },
};

/** A visitor without WebGPU may fetch this many times what one with it does. */
export const MOST_WITHOUT_WEBGPU = 1.2;

/** The scripts that take WebGPU away, in each of the ways that a visitor may lack it. */
export const LACKS = {
  'no WebGPU': 'delete Navigator.prototype.gpu',
  'no adapter': 'GPU.prototype.requestAdapter = async () => null',
};

/** The same page for such a visitor, with no limits of its own. */
export const lacking = (lack, page) => ({
  ...page,
  limits: {},
  markup: `<script>${LACKS[lack]}</script>${page.markup}`,
});

/** Runs in the page, until it has drawn and played. */
async function drawAndPlay() {
  const scene = document.querySelector('meep-scene');
  await Promise.all([scene?.ready, document.querySelector('audio-emitter')?.play()]);
  if (scene) await Object.assign(scene, { paused: true }).step(2);
}

/** What a page fetches: its gzipped `bytes` of script, its round trips, and the `scripts` themselves. */
export async function figuresOf(session, { folder = join(ROOT, 'dist/cdn'), use = drawAndPlay, ...page }) {
  const measure = async (quiet) => {
    const { scripts, assets } = await fetchInLockStep(session, { folder, use, ...page }, quiet);
    return {
      scripts,
      bytes: scripts.reduce((sum, { bytes }) => sum + bytes, 0),
      tripsToModel: assets.find(({ path }) => path.endsWith('.glb'))?.trip,
      tripsToLastChunk: scripts.at(-1).trip,
    };
  };
  const figures = await measure();
  // A busy machine can add a trip to the count, and never take one away.
  const isOver = ['tripsToModel', 'tripsToLastChunk'].some((name) => figures[name] > page.limits?.[name]);
  return isOver ? measure(3000) : figures;
}
