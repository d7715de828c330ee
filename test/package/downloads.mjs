// What pages fetch of the plain scripts. The benchmark reports it, and the long checks hold it to its limits.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { collectProblems } from '../support/page.mjs';

const CAMERA_AND_SUN =
  '<meep-camera position="2 2 3" look-at="0 0 0"></meep-camera><meep-light type="directional"></meep-light>';
const EMITTER = '<audio-emitter src="/stories/assets/chimes.wav" position="1 1 1"></audio-emitter>';
const scene = (content) => `<meep-scene style="width: 32px; height: 24px">${CAMERA_AND_SUN}${content}</meep-scene>`;

/** `limit` is in bytes of gzip. */
export const PAGES = {
  box: {
    work: 'one lit box with orbit controls',
    entry: 'meep-elements.js',
    markup: scene('<meep-box></meep-box>'),
    limit: 80_000,
  },
  model: {
    work: 'one glTF box with orbit controls',
    entry: 'meep-elements.js',
    markup: scene('<meep-model src="/test/fixtures/box.glb"></meep-model>'),
    limit: 100_000,
  },
  everything: {
    work: 'a model, <probe-gi>, <acoustic-field> and an emitter',
    entry: 'meep-elements.js',
    markup: scene(`<meep-model src="/stories/assets/armchair.glb"></meep-model>${EMITTER}
      <probe-gi ray-budget="8192"></probe-gi><acoustic-field></acoustic-field>`),
    limit: 330_000,
  },
  audio: { work: 'a sound, with the audio tags alone', entry: 'audio.js', markup: EMITTER, limit: 85_000 },
  bar: {
    work: 'the resource bar alone',
    entry: 'segmented-resource-bar.js',
    markup: '<segmented-resource-bar></segmented-resource-bar>',
    limit: 12_000,
  },
};

/** A page that has `markup` and a built script, the list of its problems, and the built files that it asks for. */
export async function openBuilt({ browser, origin }, { entry = 'meep-elements.js', markup }) {
  const page = await browser.newPage();
  const [problems, files] = [collectProblems(page), new Set()];
  page.on('request', (request) => files.add(request.url().split('/__built__/')[1]).delete(undefined));
  await page.goto(`${origin}/test/support/blank.html`);
  await page.$eval('body', (body, markup) => void (body.innerHTML = markup), markup);
  await page.evaluate(async (entry) => void (await import(`/__built__/${entry}`)), entry);
  return { page, problems, files };
}

/** The gzipped size of each built file that a page fetches, until it has drawn, played, and asks for no more. */
export async function filesFetched(session, options) {
  const { page, problems, files } = await openBuilt(session, options);
  await page.evaluate(async () => {
    const scene = document.querySelector('meep-scene');
    await scene?.ready;
    await document.querySelector('audio-emitter')?.play();
    if (scene) await Object.assign(scene, { paused: true }).step(2);
  });
  for (let before; before !== files.size; await new Promise((resolve) => setTimeout(resolve, 500))) before = files.size;
  await page.close();
  if (problems.length) throw new Error(problems.join('\n'));
  return new Map([...files].map((file) => [file, gzipSync(readFileSync(join(ROOT, 'dist/cdn', file))).length]));
}

export const bytesFetched = async (session, options) =>
  [...(await filesFetched(session, options)).values()].reduce((sum, bytes) => sum + bytes);
