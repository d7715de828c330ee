import { basename, join } from 'node:path';
import { ROOT } from './paths.mjs';

/** What the two commonest pages fetch, in order: one that plays a sound, and one that shows a box. */
const SOUND_PAGE = { audio: ['elements/audio/index.ts'], sound: ['elements/audio/lazy.ts'] };
const PICTURE_PAGE = {
  tags: ['elements/index.ts'],
  picture: ['engine/render/renderer.ts', 'engine/controls/controls.ts', 'engine/controls/orbit.ts'],
};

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
    sets ??= Object.entries({ ...SOUND_PAGE, ...PICTURE_PAGE }).map(([name, files]) => [
      name,
      importsOf(files, getModuleInfo),
    ]);
    const users = sets.filter(([, modules]) => modules.has(id)).map(([name]) => name);
    // What both pages need goes in the one file that both fetch.
    return users.includes('sound') && users.length > 1 ? 'audio' : users[0];
  };
}

/** Rollup's own name for a chunk of shaders would begin with an underscore, and GitHub Pages serves no such file. */
export function chunkFileNames({ name, moduleIds }) {
  const script = moduleIds.findLast((id) => id.endsWith('.ts'));
  return `chunks/${name.startsWith('_') ? basename(script ?? 'shaders', '.ts') : name}-[hash].js`;
}
