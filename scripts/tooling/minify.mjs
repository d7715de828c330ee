import { minify } from 'terser';

/** Minifies with Terser, which keeps licence comments. */
export const minifyScript = (source, options) => minify(source, { ecma: 2020, compress: { passes: 2 }, ...options });

/** The same as an output plugin of Rollup. */
export const minifiedChunks = () => ({
  name: 'minified-chunks',
  async renderChunk(source) {
    const { code, map } = await minifyScript(source, { module: true, sourceMap: true });
    return { code, map };
  },
});
