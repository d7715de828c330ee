// Scripts go through Terser, and then through Oxc, Vite's minifier. Either alone leaves them a hundredth larger.
import { minify } from 'terser';
import { minifySync } from 'vite';

/** Both keep licence comments. */
async function byTerser(source, { module, sourcemap }) {
  const { code, map } = await minify(source, { ecma: 2020, module, compress: { passes: 2 }, sourceMap: sourcemap });
  return { code, map };
}

function byOxc(source, options) {
  const { code, map, errors } = minifySync('script.js', source, {
    compress: { target: 'es2022' },
    codegen: { legalComments: 'inline' },
    ...options,
  });
  if (errors.length) throw new Error(`A script cannot be minified: ${errors[0].message}`);
  return { code, map };
}

/** For a classic script that needs no source map. */
export const minifyScript = async (source) => byOxc((await byTerser(source, {})).code).code;

/** As output plugins of Rollup, which joins their source maps. */
export const MINIFIERS = [byTerser, byOxc].map((minifier) => ({
  name: minifier.name,
  renderChunk: (code) => minifier(code, { module: true, sourcemap: true }),
}));
