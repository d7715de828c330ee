// Terser shortens the code most. Oxc, which is Vite's minifier, then makes it more regular: it uses the same few names
// again in every scope and every class, which gzip packs 2% better.
import { minify } from 'terser';
import { minifySync } from 'vite';

const byTerser = (source, options) => minify(source, { ecma: 2020, compress: { passes: 2 }, ...options });

function byOxc(source, options) {
  const { code, map, errors } = minifySync('script.js', source, {
    compress: { target: 'es2022' },
    codegen: { legalComments: 'inline' },
    ...options,
  });
  if (errors.length) throw new Error(errors[0].message);
  return { code, map };
}

/** Minifies a script that is no module. Licence comments are kept. */
export const minifyScript = async (source) => byOxc((await byTerser(source)).code).code;

/** The same for modules, as output plugins of Rollup, which joins their source maps. */
export const minifiedChunks = () => [
  { name: 'terser', renderChunk: (source) => byTerser(source, { module: true, sourceMap: true }) },
  { name: 'oxc', renderChunk: (source) => byOxc(source, { module: true, sourcemap: true }) },
];
