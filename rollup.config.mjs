import { rmSync } from 'node:fs';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { ENTRY_POINTS } from './scripts/tooling/paths.mjs';
import { projectSource } from './scripts/tooling/rollup-plugin.mjs';

rmSync('dist', { recursive: true, force: true });

const build = (dir, external, outputPlugins) => ({
  input: ENTRY_POINTS,
  external,
  // The tags use Lit's ReactiveElement alone, and its templates would come along for their version stamp.
  treeshake: { moduleSideEffects: (id) => !/node_modules.lit-(html|element)\b/.test(id) },
  preserveEntrySignatures: 'allow-extension',
  plugins: [projectSource({ minify: true }), nodeResolve({ exportConditions: ['browser'] })],
  output: { dir, format: 'es', chunkFileNames: 'chunks/[name]-[hash].js', plugins: outputPlugins },
  onwarn(warning, warn) {
    if (warning.code === 'CIRCULAR_DEPENDENCY' && warning.message.includes('node_modules')) return;
    if (warning.code === 'CIRCULAR_DEPENDENCY' || warning.code === 'UNRESOLVED_IMPORT')
      throw new Error(warning.message);
    warn(warning);
  },
});

export default [
  // A browser build of Lit throws when Node imports it, so the package leaves Lit to the importer.
  build('dist/npm', [/^lit($|\/)/, 'standardized-audio-context'], []),
  build('dist/cdn', [], [terser({ ecma: 2020, module: true, compress: { passes: 2 } })]),
];
