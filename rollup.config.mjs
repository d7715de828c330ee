import { cpSync, rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { briefName, chunkName, chunksByNeed, hashedFolder } from './scripts/tooling/chunks.mjs';
import { entryFacades } from './scripts/tooling/entry-facades.mjs';
import { retriedImports, timedImports } from './scripts/tooling/lazy-chunks.mjs';
import { minifiedChunks } from './scripts/tooling/minify.mjs';
import { ENTRY_POINTS, STYLE_SHEETS, TAG_ENTRY_POINTS } from './scripts/tooling/paths.mjs';
import { ALL_SHADERS, projectSource } from './scripts/tooling/rollup-plugin.mjs';
import { sharedCode } from './scripts/tooling/shared-code.mjs';

rmSync('dist', { recursive: true, force: true });
for (const sheet of STYLE_SHEETS) cpSync(`styles/${sheet}`, `dist/cdn/${sheet}`);

const source = projectSource({ minify: true });

const build = ({ plugins = [], output, ...options }) => ({
  ...options,
  // A source map then names a package by its place in node_modules, even if that is a link to somewhere else.
  preserveSymlinks: true,
  // The tags use Lit's ReactiveElement alone, and its templates would come along for their version stamp.
  treeshake: { moduleSideEffects: (id) => !/node_modules.lit-(html|element)\b/.test(id) },
  plugins: [source, nodeResolve({ exportConditions: ['browser'] }), ...plugins],
  output: {
    format: 'es',
    generatedCode: { preset: 'es2015', symbols: false },
    sourcemap: true,
    ...output,
  },
  onwarn(warning, warn) {
    if (warning.code === 'CIRCULAR_DEPENDENCY' && warning.message.includes('node_modules')) return;
    if (['CIRCULAR_DEPENDENCY', 'CIRCULAR_CHUNK', 'UNRESOLVED_IMPORT', 'SOURCEMAP_BROKEN'].includes(warning.code))
      throw new Error(warning.message);
    warn(warning);
  },
});

const { 'segmented-resource-bar': bar, ...sceneAndAudio } = TAG_ENTRY_POINTS;
const plainScripts = { dir: 'dist/cdn', plugins: minifiedChunks() };

export default [
  build({
    input: ENTRY_POINTS,
    // A browser build of Lit throws when Node imports it, so the package leaves Lit to the importer.
    external: [/^lit($|\/)/, 'standardized-audio-context'],
    plugins: [entryFacades(), timedImports()],
    output: { dir: 'dist/npm', chunkFileNames: (chunk) => `chunks/${chunkName(chunk)}-[hash].js` },
  }),
  build({
    // The engine's own entry is left out, since it would add all that it exports to what a page of tags fetches.
    input: sceneAndAudio,
    plugins: [
      sharedCode(source),
      // Shaders that lie together compress better than those between scripts.
      entryFacades(chunksByNeed(sceneAndAudio), ALL_SHADERS),
      retriedImports({ packed: ['viewer', 'meep-elements'] }),
      hashedFolder(briefName),
    ],
    output: { ...plainScripts, hoistTransitiveImports: false, freeze: false },
  }),
  // The bar shares no state with the rest, so it can be one file of its own.
  build({ input: { 'segmented-resource-bar': bar }, output: { ...plainScripts, inlineDynamicImports: true } }),
];
