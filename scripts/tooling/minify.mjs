// Terser shortens the code most. Oxc, which is Vite's minifier, then makes it more regular: it uses the same few names
// again in every scope and every class, which gzip packs 2% better.
import { minify } from 'terser';
import { minifySync } from 'vite';

/** The WebGPU specification fixes these flags, each of which is the next bit. */
const FLAGS = {
  GPUBufferUsage: 'MAP_READ MAP_WRITE COPY_SRC COPY_DST INDEX VERTEX UNIFORM STORAGE INDIRECT QUERY_RESOLVE',
  GPUTextureUsage: 'COPY_SRC COPY_DST TEXTURE_BINDING STORAGE_BINDING RENDER_ATTACHMENT',
  GPUShaderStage: 'VERTEX FRAGMENT COMPUTE',
  GPUMapMode: 'READ WRITE',
};

export const GPU_CONSTANTS = Object.fromEntries(
  Object.entries(FLAGS).flatMap(([group, names]) =>
    names.split(' ').map((name, bit) => [`${group}.${name}`, 2 ** bit]),
  ),
);

const byTerser = (source, options) =>
  minify(source, {
    ecma: 2020,
    compress: { passes: 2, inline: 1, lhs_constants: false, global_defs: GPU_CONSTANTS },
    ...options,
  });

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
