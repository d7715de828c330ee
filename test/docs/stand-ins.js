// The files that the manual's examples name, which a reader would bring.
import { blobUrl, GltfBuilder } from '../support/gltf.js';

/** What stands for `…`, and around an example that is a piece of a scene. */
export const FILLER = '<meep-box position="0 -3 0"></meep-box>';

const FILE = /(?<=["',] ?)(?:[\w./-]*\/)?[\w-]+\.(glb|ogg|mp3|wav|bake|light)\b/g;

const namesIn = (code, pattern) => [...new Set([...code.matchAll(pattern)].map(([, name]) => name))];

/** It has every node, material, variant and animation that the example names. */
function model(code) {
  const file = new GltfBuilder();
  for (const name of ['Model', ...namesIn(code, /\b(?:name|node)="(.*?)"/g)]) {
    file.place({ name, mesh: file.mesh(file.square({ name })) });
  }
  const input = file.accessor('SCALAR', [0, 1], { min: [0], max: [1] });
  const samplers = [{ input, output: file.accessor('VEC3', [0, 0, 0, 0, 1, 0]) }];
  const channels = [{ sampler: 0, target: { node: 0, path: 'translation' } }];
  for (const name of namesIn(code, /\banimation(?:=|: )["'](.*?)["']/g)) {
    file.add('animations', { name, samplers, channels });
  }
  const variants = namesIn(code, /\bvariant(?:=| = )["'](.*?)["']/g).map((name) => ({ name }));
  if (variants.length) file.json.extensions = { KHR_materials_variants: { variants } };
  return file.url();
}

/** Long enough for an example's loop points, or else short, since some wait for its end. */
const sound = (code) => `/stories/assets/${code.includes('loop-end') ? 'tune' : 'ui-tick'}.wav`;

async function bake() {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene hidden>${FILLER}<acoustic-field></acoustic-field></meep-scene>`;
  const bytes = await holder.querySelector('acoustic-field').export();
  holder.remove();
  return blobUrl(bytes);
}

/** It is saved from the scene that a piece is put in. */
async function light() {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused>${FILLER}<probe-gi></probe-gi></meep-scene>`;
  // It sees nothing, so there are few probes to trace.
  holder.firstChild.insertAdjacentHTML('beforeend', '<meep-camera position="0 0 0" look-at="0 1 -1"></meep-camera>');
  const bytes = await holder.querySelector('probe-gi').export();
  holder.remove();
  return blobUrl(bytes);
}

/** The code, with a stand-in for each such file. A path into the project is left as it is, and must be right. */
export async function withStandIns(code) {
  const urls = new Map();
  for (const [path, extension] of code.matchAll(FILE)) {
    if (!/^\/?(stories|test)\//.test(path))
      urls.set(path, await ({ glb: model, bake, light }[extension] ?? sound)(code));
  }
  return code.replace(FILE, (path) => urls.get(path) ?? path);
}
