// The part of saved-light.bench.mjs that runs in a page.
import '../../elements/index.ts';
import { lightError, loadPfm } from '../support/light-error.js';

const fixture = (file) => `/test/fixtures/light/${file}`;

async function mount(name, renderer, width) {
  const attributes = `paused renderer="${renderer}" style="width: ${width}px; height: ${0.75 * width}px"`;
  const markup = await (await fetch(fixture(`${name}.html`))).text();
  document.body.innerHTML = markup
    .replace('<meep-scene', `$& ${attributes}`)
    .replace('</meep-scene>', '<probe-gi></probe-gi>$&');
  const scene = document.querySelector('meep-scene');
  await scene.ready;
  return { scene, gi: scene.lastElementChild };
}

const files = {};

/** Gives the file's size, and the seconds that it took to trace and write. */
export async function save({ name, renderer }) {
  const { gi } = await mount(name, renderer, 128);
  const start = performance.now();
  const bytes = await gi.export();
  files[renderer] = URL.createObjectURL(new Blob([bytes]));
  return { bytes: bytes.length, probes: gi.stats.pooledProbes, seconds: (performance.now() - start) / 1000 };
}

/** Gives the seconds that the file took to load, and the light error of each of the frames that follow. */
export async function load({ name, from, renderer, frames }) {
  const [{ scene, gi }, reference] = await Promise.all([mount(name, renderer, 256), loadPfm(fixture(`${name}.pfm`))]);
  const start = performance.now();
  gi.src = files[from];
  await scene.engine.loading.idle();
  const seconds = (performance.now() - start) / 1000;
  const errors = [];
  while (errors.length < frames) {
    if (errors.length) await scene.step();
    errors.push(lightError(await scene.capture(), reference));
  }
  return { seconds, errors };
}
