import { inlineModule, parseInlineImport } from './inline.mjs';
import { minifiedShaders } from './minify-wgsl.mjs';
import { stripTypes } from './typescript.mjs';

const PREFIX = '\0inline:';

/** A stretch of WGSL is a module of its own, which all the shaders that have it import. */
const STRETCH = '\0wgsl:';
/** Below this many characters, importing it would cost more than a copy. */
const SHORTEST_SHARED = 120;

let shaders, stretches;

function shaderModule(path) {
  shaders ??= minifiedShaders();
  stretches ??= [...new Set([...shaders.values()].flat())];
  const imports = [];
  const terms = shaders.get(path).map((text, i) => {
    if (text.length < SHORTEST_SHARED) return JSON.stringify(text);
    imports.push(`import text${i} from ${JSON.stringify(STRETCH + stretches.indexOf(text))};`);
    return `text${i}`;
  });
  return `${imports.join('')}export default ${terms.join('+')};`;
}

/** esbuild gives each file a copy of its code for decorators. All the project's decorate properties, and return nothing. */
const DECORATE = '\0decorate';
const OWN_DECORATE = /^var __defProp = [^]*?^var __decorateClass = [^]*?^};$/m;

function shareDecorate(code) {
  // With as many lines, so that the source map still holds.
  const shared = (own) => `import __decorateClass from ${JSON.stringify(DECORATE)};${own.replace(/[^\n]/g, '')}`;
  return code.replace(OWN_DECORATE, shared);
}

/** Reads the project's source, for Rollup and for Vite. `sources` holds texts to use in place of some files. */
export const projectSource = ({ minify, sources }) => ({
  name: 'project-source',
  enforce: 'pre',
  resolveId(source, importer) {
    if (source === DECORATE || source.startsWith(STRETCH)) return source;
    const inlined = importer && parseInlineImport(source, importer);
    // The ending keeps other plugins from taking it for CSS or WebAssembly.
    return inlined ? `${PREFIX}${inlined.kind}:${inlined.path}.js` : null;
  },
  load(id) {
    if (id === DECORATE) return 'export default (decorators, ...at) => decorators.forEach((each) => each(...at));';
    if (id.startsWith(STRETCH)) return `export default ${JSON.stringify(stretches[id.slice(STRETCH.length)])};`;
    if (!id.startsWith(PREFIX)) return null;
    const [, kind, path] = /^(\w+):(.*)\.js$/.exec(id.slice(PREFIX.length));
    this.addWatchFile(path);
    return minify && kind === 'wgsl' ? shaderModule(path) : inlineModule({ kind, path }, minify, sources);
  },
  async transform(source, id) {
    if (!id.endsWith('.ts') || id.includes('node_modules')) return null;
    const { code, map } = await stripTypes(sources?.get(id) ?? source, id, 'external');
    return { code: minify ? shareDecorate(code) : code, map };
  },
});
