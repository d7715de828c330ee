import { minifySync } from 'vite';

/** Minifies with Oxc, the minifier of Vite. Licence comments stay. */
export function minifyScript(name, source, options) {
  const { code, map, errors } = minifySync(name.replace(/\.ts$/, '.js'), source, {
    compress: { target: 'es2022' },
    codegen: { legalComments: 'inline' },
    ...options,
  });
  if (errors.length) throw new Error(`${name} cannot be minified: ${errors[0].message}`);
  return { code, map };
}

/** The same as an output plugin of Rollup. */
export const minifiedChunks = () => ({
  name: 'minified-chunks',
  renderChunk: (code, { fileName }) => minifyScript(fileName, code, { module: true, sourcemap: true }),
});
