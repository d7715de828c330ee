import { build } from 'esbuild';
import { ROOT } from '../tooling/paths.mjs';

/** Leaves out what the tags fetch later, and their styles and shaders. No attribute depends on those. */
const declarationsOnly = {
  name: 'declarations-only',
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (kind === 'dynamic-import') return { path, external: true };
      return /\.wgsl$|\?\w+$/.test(path) ? { path, namespace: 'blank' } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'blank' }, () => ({ contents: 'export default ""' }));
  },
};

/** Runs the tags' source in Node. Gives the main entry's exports, and each class's `@attribute`s by its name. */
export async function loadTags(classes) {
  const contents = [
    `import { attributesOf } from './elements/base/attribute.ts';`,
    `export * as exported from './elements/index.ts';`,
    ...classes.map(({ name, path }) => `import { ${name} } from './${path}';`),
    `export const specs = { ${classes.map(({ name }) => `${name}: [...attributesOf(${name}).values()]`)} };`,
  ].join('\n');
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    minifyWhitespace: true,
    plugins: [declarationsOnly],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
