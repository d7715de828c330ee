import { inlineModule, parseInlineImport } from './inline.mjs';
import { stripTypes } from './typescript.mjs';

const PREFIX = '\0inline:';

/** Reads the project's source, for Rollup and for Vite. `sources` holds texts to use in place of some files. */
export const projectSource = ({ minify, sources }) => ({
  name: 'project-source',
  enforce: 'pre',
  resolveId(source, importer) {
    const inlined = importer && parseInlineImport(source, importer);
    // The ending keeps other plugins from taking it for CSS or WebAssembly.
    return inlined ? `${PREFIX}${inlined.kind}:${inlined.path}.js` : null;
  },
  load(id) {
    if (!id.startsWith(PREFIX)) return null;
    const [, kind, path] = /^(\w+):(.*)\.js$/.exec(id.slice(PREFIX.length));
    this.addWatchFile(path);
    return inlineModule({ kind, path }, minify, sources);
  },
  async transform(source, id) {
    if (!id.endsWith('.ts') || id.includes('node_modules')) return null;
    const { code, map } = await stripTypes(sources?.get(id) ?? source, id, 'external');
    return { code, map };
  },
});
