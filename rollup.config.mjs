import { cpSync, rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { minifySync } from 'vite';
import { chunkFileNames, fewChunks } from './scripts/tooling/chunks.mjs';
import { noImportedEntries, retriedImports, timedImports } from './scripts/tooling/lazy-chunks.mjs';
import { ENTRY_POINTS, STYLE_SHEETS, TAG_ENTRY_POINTS } from './scripts/tooling/paths.mjs';
import { withShortPrivateNames } from './scripts/tooling/private-names.mjs';
import { projectSource } from './scripts/tooling/rollup-plugin.mjs';
import { slimAudioContext } from './scripts/tooling/slim-audio-context.mjs';

rmSync('dist', { recursive: true, force: true });
for (const sheet of STYLE_SHEETS) cpSync(`styles/${sheet}`, `dist/cdn/${sheet}`);

const build = (dir, input, external, output, sources, ...plugins) => ({
  input,
  external,
  // The tags use Lit's ReactiveElement alone, and its templates would come along for their version stamp.
  treeshake: { moduleSideEffects: (id) => !/node_modules.lit-(html|element)\b/.test(id) },
  // So an entry only names what its chunks export, and they need nothing from it.
  preserveEntrySignatures: 'strict',
  plugins: [
    slimAudioContext(),
    projectSource({ minify: true, sources }),
    nodeResolve({ exportConditions: ['browser'] }),
    noImportedEntries(),
    ...plugins,
  ],
  output: { dir, format: 'es', chunkFileNames, ...output },
  onwarn(warning, warn) {
    if (warning.code === 'CIRCULAR_DEPENDENCY' && warning.message.includes('node_modules')) return;
    if (['CIRCULAR_DEPENDENCY', 'CIRCULAR_CHUNK', 'UNRESOLVED_IMPORT'].includes(warning.code))
      throw new Error(warning.message);
    warn(warning);
  },
});

const { 'segmented-resource-bar': bar, ...sceneAndAudio } = TAG_ENTRY_POINTS;
const shortened = withShortPrivateNames();
/** Vite's minifier, after Terser, saves a further hundredth. */
const minifyAgain = {
  name: 'minify-again',
  renderChunk(text, { fileName }) {
    const { code, errors } = minifySync(fileName, text, {
      module: true,
      compress: { target: 'es2022' },
      codegen: { legalComments: 'inline' },
    });
    return errors.length ? this.error(errors[0].message) : code;
  },
};
const minified = { plugins: [terser({ ecma: 2020, module: true, compress: { passes: 2 } }), minifyAgain] };

export default [
  // A browser build of Lit throws when Node imports it, so the package leaves Lit to the importer.
  build('dist/npm', ENTRY_POINTS, [/^lit($|\/)/, 'standardized-audio-context'], {}, undefined, timedImports()),
  // Without the engine's own entry, which would cut what a page of tags fetches into more, and so larger, pieces.
  build('dist/cdn', sceneAndAudio, [], { ...minified, manualChunks: fewChunks() }, shortened, retriedImports()),
  // The bar shares no state with the rest, so it can be one file of its own.
  build('dist/cdn', { 'segmented-resource-bar': bar }, [], { ...minified, inlineDynamicImports: true }, shortened),
];
