import { basename, join } from 'node:path';
import { ROOT } from './paths.mjs';

/** What the commonest pages fetch, in order: one that plays a sound, one that shows a box, and one that shows a model. */
const STEPS = {
  audio: ['elements/audio/index.ts'],
  sound: ['elements/audio/lazy.ts'],
  tags: ['elements/index.ts'],
  picture: ['engine/graphics/webgpu/scene-renderer.ts', 'engine/controls/controls.ts', 'engine/controls/orbit.ts'],
  model: ['elements/scene/parts/model-parts.ts', 'engine/assets/gltf/load-gltf.ts'],
};

/** One file, so that a shape's texture does not wait for a second. */
const IMAGE = ['engine/assets/image.ts', 'engine/assets/image-decoder.ts'];

/** Other pages that have no use for the sound engine or for models, and need some of their modules. */
const OTHERS = [
  ...IMAGE,
  'engine/graphics/webgpu/panorama-sky.ts',
  'engine/core/workers/pool.ts',
  'elements/acoustics/door-link.ts',
];

function importsOf(files, getModuleInfo) {
  const found = new Set(files.map((file) => join(ROOT, file)));
  for (const id of found) for (const imported of getModuleInfo(id)?.importedIds ?? []) found.add(imported);
  return found;
}

/**
 * Rollup's `manualChunks`. By itself it makes a file for each set of modules that some lazy systems share, and many
 * small files compress a tenth worse than a few large ones.
 */
export function fewChunks() {
  let sets;
  return (id, { getModuleInfo }) => {
    sets ??= Object.entries({ ...STEPS, image: IMAGE, others: OTHERS }).map(([name, files]) => [
      name,
      importsOf(files, getModuleInfo),
    ]);
    const users = sets.filter(([, modules]) => modules.has(id)).map(([name]) => name);
    const has = (...names) => names.some((name) => users.includes(name));
    // What a sound and a box both need goes in the one file that every page fetches.
    if (has('audio') || (has('sound') && has('tags', 'picture'))) return 'audio';
    if (has('tags', 'picture')) return users[0];
    // Downloads, their cache and workers, which one system must not have to take from another.
    if (has('sound')) return users.length > 1 ? 'files' : 'sound';
    if (has('model')) return has('others') ? 'files' : 'model';
    return has('image') ? 'image' : undefined;
  };
}

/** Rollup's own name for a chunk of shaders would begin with an underscore, and GitHub Pages serves no such file. */
export function chunkFileNames({ name, moduleIds }) {
  const script = moduleIds.findLast((id) => id.endsWith('.ts'));
  return `chunks/${name.startsWith('_') ? basename(script ?? 'shaders', '.ts') : name}-[hash].js`;
}
