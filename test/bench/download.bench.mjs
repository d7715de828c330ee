import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { ROOT } from '../../scripts/tooling/paths.mjs';

const THREE_BOX = `
  import * as THREE from 'three/webgpu';
  const renderer = new THREE.WebGPURenderer({ antialias: true });
  const scene = new THREE.Scene();
  scene.add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()), new THREE.DirectionalLight());
  renderer.setAnimationLoop(() => renderer.render(scene, new THREE.PerspectiveCamera()));`;

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;

/** The gzipped size of each built file that a page fetches to show `markup`, until the network is idle. */
async function bytesFetched({ browser, origin }, entry, markup) {
  const page = await browser.newPage();
  const files = new Set();
  page.on(
    'request',
    (request) => request.url().includes('/__built__/') && files.add(request.url().split('/__built__/')[1]),
  );
  await page.goto(`${origin}/test/support/blank.html`);
  await page.evaluate(
    async (entry, markup) => {
      document.body.innerHTML = markup;
      await import(`/__built__/${entry}`);
      await document.querySelector('meep-scene')?.ready;
      await document.querySelector('audio-emitter')?.play();
    },
    entry,
    markup,
  );
  await page.waitForNetworkIdle();
  await page.close();
  return [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join(ROOT, 'dist/cdn', file))).length, 0);
}

export default async function (session) {
  execSync('npm run build', { cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] });
  const { outputFiles } = await esbuild.build({
    stdin: { contents: THREE_BOX, resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const peer = gzipSync(outputFiles[0].contents).length;
  const box =
    '<meep-camera position="2 2 3" look-at="0 0 0"></meep-camera><meep-light type="directional"></meep-light><meep-box></meep-box>';
  const ours = await bytesFetched(session, 'meep-elements.js', `<meep-scene>${box}</meep-scene>`);
  const audio = await bytesFetched(
    session,
    'audio.js',
    '<audio-emitter src="/stories/assets/chimes.wav"></audio-emitter>',
  );
  const bar = await bytesFetched(
    session,
    'segmented-resource-bar.js',
    '<segmented-resource-bar></segmented-resource-bar>',
  );
  return [
    {
      work: 'Bytes fetched for one lit box with orbit controls, gzip',
      ours: kilobytes(ours),
      peer: `three.js ${kilobytes(peer)}`,
      result: `${(ours / peer).toFixed(2)} of its size`,
      target: 'at most 70 kB',
      met: ours <= 70_000,
    },
    {
      work: 'Bytes fetched to play a sound with the audio tags alone, gzip',
      ours: kilobytes(audio),
      target: 'at most 75 kB',
      met: audio <= 75_000,
    },
    {
      work: 'Bytes fetched for the resource bar alone, gzip',
      ours: kilobytes(bar),
      target: 'at most 12 kB',
      met: bar <= 12_000,
    },
  ];
}
