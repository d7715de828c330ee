// Groups the modules of the plain scripts into files. By itself Rollup makes a file for each set of modules that some
// lazy features share, and many small files compress a tenth worse than a few large ones.
import { createHash } from 'node:crypto';
import { basename, join } from 'node:path';
import { ENTRY_POINTS, ROOT } from './paths.mjs';
import { inlineId } from './rollup-plugin.mjs';

/**
 * The lazy imports that every scene, every model and every sound makes, which is the one thing that the graph of imports
 * does not tell. The build fails if a file here is not imported lazily.
 */
const COMMON_IMPORTS = {
  picture: ['engine/graphics/webgpu/renderer.ts', 'engine/controls/controls.ts'],
  webgl2: ['engine/graphics/webgl2/connect.ts', 'engine/controls/controls.ts'],
  model: ['elements/scene/parts/model-parts.ts'],
  sound: ['elements/audio/lazy.ts'],
};

/** What leads to all that the viewer's page with a model fetches. That page has the tightest limit. */
export const VIEWER_ROOTS = [ENTRY_POINTS.viewer, ...COMMON_IMPORTS.picture, ...COMMON_IMPORTS.model];

/** Lazy imports that are never made without a common one, so that what they share with it can stay in its file. */
const FOLLOWERS = { sound: ['engine/audio/playback/render-audio.ts'] };

/** Hexadecimal compresses up to a fifth worse among other text, so the large kernels have files of their own. */
const KERNELS = {
  'ray-kernel': ['engine/rays/assembly/kernel.ts'],
  'acoustic-kernels': [
    'engine/audio/mixer/reverb/assembly/reverb.ts',
    'engine/acoustics/reflections/assembly/kernel.ts',
  ],
};

/**
 * Small lazy modules that most pages need together or not at all. Each group is one file, with whatever it imports that
 * no common page fetches.
 */
const COMPANIONS = {
  workers: [
    'engine/core/workers/pool.ts',
    'engine/core/workers/client.ts',
    'engine/core/inlined.ts',
    'engine/core/next-task.ts',
    'engine/core/time-slices.ts',
    'engine/core/random.ts',
    'engine/core/ranking.ts',
  ],
  'scene-rays': ['engine/rays/scene-rays.ts'],
  'frame-pacer': ['engine/graphics/pacing/frame-pacer.ts'],
  compute: [
    'engine/graphics/webgpu/device/compute.ts',
    'engine/graphics/webgpu/device/workgroup.ts',
    'engine/graphics/webgpu/device/readback.ts',
    'engine/graphics/raster/scene/stretch.ts',
    'engine/core/half-float.ts',
    'engine/core/warn-once.ts',
  ],
  'direct-sound': [
    'engine/acoustics/direct/transmission.ts?shared',
    'engine/audio/playback/hearing/listener.ts',
    'engine/acoustics/propagation.ts',
    'engine/audio/mixer/voice-mix.ts',
    'engine/audio/mixer/commands.ts',
    'engine/audio/spatializer/arrival.ts',
  ],
  'model-extras': [
    'engine/assets/derived-node.ts',
    'engine/assets/gltf/unique-names.ts',
    'engine/assets/material-layers.ts',
  ],
  arguments: ['elements/base/argument.ts', 'elements/base/parsed.ts'],
};

const union = (...sets) => new Set(sets.flatMap((set) => [...set]));
const intersection = (one, other) => new Set([...one].filter((id) => other.has(id)));
const difference = (one, other) => new Set([...one].filter((id) => !other.has(id)));

/** The modules that these lead to, themselves included. */
function reachedFrom(roots, next) {
  const found = new Set(roots);
  for (const id of found) for (const imported of next(id)) found.add(imported);
  return found;
}

/** Each file's name and the modules that it may hold. A module goes to the first file that has it. */
function planFiles(inputs, getModuleInfo) {
  for (const file of [COMMON_IMPORTS, FOLLOWERS].flatMap(Object.values).flat())
    if (!getModuleInfo(join(ROOT, file))?.dynamicImporters.length)
      throw new Error(`Nothing imports ${file} lazily. Bring the lists in scripts/tooling/chunks.mjs up to date.`);
  for (const file of Object.values(COMPANIONS).flat())
    if (!getModuleInfo(join(ROOT, file)))
      throw new Error(`Nothing imports ${file}. Bring the lists in scripts/tooling/chunks.mjs up to date.`);

  // A step is what a page fetches at once: an entry, or one of the common imports.
  const entries = Object.keys(inputs);
  const rootsOf = (step) =>
    (COMMON_IMPORTS[step] ?? COMPANIONS[step] ?? [inputs[step]]).map((file) => join(ROOT, file));
  const modulesOf = (...steps) => reachedFrom(steps.flatMap(rootsOf), (id) => getModuleInfo(id).importedIds);

  /** The modules of a step that some page can need without taking that step. */
  const sharedBy = (step) => {
    const roots = rootsOf(step);
    const imported = difference(modulesOf(step), new Set(roots));
    const others = entries.filter((entry) => difference(imported, modulesOf(entry)).size);
    const skipped = [...roots, ...(FOLLOWERS[step] ?? []).map((file) => join(ROOT, file))];
    const needed = reachedFrom(modulesOf(...others), (id) => {
      const { importedIds, dynamicallyImportedIds } = getModuleInfo(id);
      return [...importedIds, ...dynamicallyImportedIds.filter((imported) => !skipped.includes(imported))];
    });
    return intersection(modulesOf(step), needed);
  };

  return [
    ...Object.entries(KERNELS).map(([name, files]) => [
      name,
      new Set(files.map((file) => inlineId('assembly', join(ROOT, file)))),
    ]),
    // All that the viewer's page with a model fetches is in these few files.
    ['core', intersection(modulesOf('viewer', 'picture', 'model'), modulesOf('audio', 'sound'))],
    [
      'viewer-shared',
      union(sharedBy('viewer'), sharedBy('model'), intersection(modulesOf('picture'), modulesOf(...entries))),
    ],
    ['viewer', modulesOf('viewer')],
    // What both back ends need comes with the viewer. A file of its own would cost every visitor a kilobyte more.
    ['viewer', intersection(modulesOf('picture'), modulesOf('webgl2'))],
    ['picture', modulesOf('picture')],
    ['webgl2', modulesOf('webgl2')],
    ['model', modulesOf('model')],
    // Every other step has one file for what is only its own, and Rollup divides what it shares.
    ...['sound', ...entries].map((step) => [step, difference(modulesOf(step), sharedBy(step))]),
    ...Object.keys(COMPANIONS).map((name) => [name, difference(modulesOf(name), modulesOf(...entries))]),
  ];
}

/** Rollup's `manualChunks` for these inputs. What no common page fetches is left to Rollup. */
export function chunksByNeed(inputs) {
  let files;
  return (id, { getModuleInfo }) => {
    files ??= planFiles(inputs, getModuleInfo);
    return files.find(([, modules]) => modules.has(id))?.[0];
  };
}

/** Rollup's own name for a chunk of shaders would begin with an underscore, and GitHub Pages serves no such file. */
export function chunkName({ name, moduleIds }) {
  const script = moduleIds.findLast((id) => id.endsWith('.ts'));
  return basename(name.startsWith('_') ? (script ?? 'shaders') : name, '.ts');
}

const PLANNED = ['core', 'viewer-shared', ...[COMMON_IMPORTS, KERNELS, COMPANIONS, ENTRY_POINTS].flatMap(Object.keys)];

/**
 * In the plain scripts, a chunk that only serves others is `s.js`, `s2.js` and so on. Each `import()` lists all that it
 * needs, and their names would be half a kilobyte of every page.
 */
export const briefName = (chunk) =>
  chunk.isEntry || chunk.isDynamicEntry || PLANNED.includes(chunk.name) ? chunkName(chunk) : 's';

/**
 * A Rollup plugin that puts the chunks in one folder, named by a hash of them all. A hash for each would be repeated in
 * every list of chunks, where gzip can do nothing with it.
 */
export function hashedFolder(nameOf = chunkName) {
  // It is as long as the hash, so that no column of a source map moves.
  const UNHASHED = 'chunks/00000000/';
  return {
    name: 'hashed-folder',
    outputOptions: (options) => ({ ...options, chunkFileNames: (chunk) => `${UNHASHED}${nameOf(chunk)}.js` }),
    generateBundle(_options, bundle) {
      const hash = createHash('sha256');
      for (const name of Object.keys(bundle).sort()) if (bundle[name].code) hash.update(name + bundle[name].code);
      const folder = `chunks/${hash.digest('hex').slice(0, 8)}/`;
      for (const file of Object.values(bundle)) {
        file.fileName = file.fileName.replace(UNHASHED, folder);
        if (file.isEntry) file.code = file.code.replaceAll(UNHASHED, folder);
      }
    },
  };
}
