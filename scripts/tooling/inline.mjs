// Turns the imports declared in engine/inline-imports.d.ts into strings, alike for the build, the tests and Storybook.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import * as esbuild from 'esbuild';
import { compileAssembly } from './assembly.mjs';
import { translateToGlsl } from './glsl.mjs';
import { ROOT } from './paths.mjs';
import { compileForBuild } from './typescript.mjs';
import { composeWgsl } from './wgsl.mjs';

const INLINE_IMPORT = /\.wgsl$|\?(glsl|bundle|assembly|base64|text)$/;

const LOADERS = {
  wgsl: (path) => composeWgsl(path),
  glsl: translateToGlsl,
  bundle: workerScript,
  assembly: async (path) => (await compileAssembly(path)).toString('hex'),
  base64: (path) => readFileSync(path, 'base64'),
  async text(path, minify) {
    const text = readFileSync(path, 'utf8');
    return minify && path.endsWith('.css') ? (await esbuild.transform(text, { loader: 'css', minify })).code : text;
  },
};

/** `{ kind, path }` for an import that is inlined, else `null`. */
export function parseInlineImport(source, importer) {
  const match = INLINE_IMPORT.exec(source);
  if (!match) return null;
  const file = source.replace(/\?\w+$/, '');
  return {
    kind: match[1] ?? 'wgsl',
    path: file.startsWith('.') ? resolve(dirname(importer), file) : packageFile(file),
  };
}

/** The module that such an import stands for. */
export const inlineModule = async ({ kind, path }, minify) =>
  `export default ${JSON.stringify(await LOADERS[kind](path, minify))};`;

/** A worker must know members by the names that the page does. */
const AS_BUILT = {
  name: 'as-built',
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/, namespace: 'file' }, async ({ path }) => ({
      contents: (await compileForBuild(readFileSync(path, 'utf8'), path)).code,
    })),
};

/** The text of a `?bundle`. `plugins` are esbuild's. */
export async function workerScript(path, minify, plugins = []) {
  const define = { 'import.meta.url': 'undefined', IN_WORKER: 'true' };
  const options = { format: 'iife', banner: { js: "'use strict';" }, define };
  const script = await bundle(path, { ...options, minify, plugins: minify ? [...plugins, AS_BUILT] : plugins });
  if (!minify) return script;
  // This takes a further 5% off what esbuild has minified. It is slow to load, and only the build needs it.
  const { minifyScript } = await import('./minify.mjs');
  return minifyScript(script);
}

/** A module and all that it imports, as one script. */
export async function bundle(entry, { plugins = [], ...options }) {
  const inlining = {
    name: 'inline',
    setup(build) {
      build.onResolve({ filter: INLINE_IMPORT }, ({ path, importer }) => {
        const inlined = parseInlineImport(path, importer);
        return { path: inlined.path, namespace: 'inline', pluginData: inlined };
      });
      build.onLoad({ filter: /./, namespace: 'inline' }, async ({ pluginData }) => ({
        contents: await inlineModule(pluginData, options.minify),
      }));
    },
  };
  const { outputFiles } = await esbuild.build({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    bundle: true,
    write: false,
    target: 'es2022',
    // Decoders built by Emscripten name these in branches that only run in Node.
    external: ['fs', 'path', 'node:*'],
    plugins: [inlining, ...plugins],
    ...options,
  });
  return outputFiles[0].text;
}

function packageFile(file) {
  try {
    return createRequire(import.meta.url).resolve(file);
  } catch {
    // A package's `exports` seldom list its binaries.
    return join(ROOT, 'node_modules', file);
  }
}
