// Terser compresses best. Oxc, which is Vite's minifier, then chooses the names: it uses the same few again in every
// scope and every class, which gzip packs 2% better.
import { minify } from 'terser';
import { minifySync } from 'vite';

const compress = (source, options) => minify(source, { ecma: 2020, compress: { passes: 2 }, ...options });

function rename(source, options) {
  const { code, map, errors } = minifySync('script.js', source, {
    compress: false,
    codegen: { legalComments: 'inline' },
    ...options,
  });
  if (errors.length) throw new Error(errors[0].message);
  return { code, map };
}

/** Minifies a script that is no module. Licence comments are kept. */
export const minifyScript = async (source) => rename((await compress(source)).code).code;

/** The same for modules, as output plugins of Rollup, which joins their source maps. */
export const minifiedChunks = () => [
  { name: 'compressed-chunks', renderChunk: (source) => compress(source, { module: true, sourceMap: true }) },
  { name: 'renamed-chunks', renderChunk: (source) => rename(source, { module: true, sourcemap: true }) },
];
