import { dirname, resolve } from 'node:path';
import { inlineModule, parseInlineImport } from './inline.mjs';
import { minifiedShaders } from './minify-wgsl.mjs';
import { compileForBuild, stripTypes } from './typescript.mjs';

const PREFIX = '\0inline:';

/** A stretch of WGSL is a module of its own, which all the shaders that have it import. */
const STRETCH = '\0wgsl:';
/** Below this many characters, importing it would cost more than a copy. */
const SHORTEST_SHARED = 120;

/** The id of an inlined import. The ending keeps other plugins from taking it for CSS or WebAssembly. */
export const inlineId = (kind, path) => `${PREFIX}${kind}:${path}.js`;

/** A module that imports every shader, and does nothing else. */
export const ALL_SHADERS = '\0all-shaders';

let shaders, stretches;

const allShaders = () => (shaders ??= minifiedShaders());

function shaderModule(path) {
  stretches ??= [...new Set([...allShaders().values()].flat())];
  const imports = [];
  const terms = shaders.get(path).map((text, i) => {
    if (text.length < SHORTEST_SHARED) return JSON.stringify(text);
    imports.push(`import text${i} from ${JSON.stringify(STRETCH + stretches.indexOf(text))};`);
    return `text${i}`;
  });
  // A minifier would work out a sum of constants, and so copy the texts that are shared.
  const whole = terms.length > 1 ? `/* @__PURE__ */ [${terms}].join('')` : terms[0];
  return `${imports.join('')}export default ${whole};`;
}

/** Reads the project's source, for Rollup and for Vite. With `minify` it is for the build, in which no file changes. */
export function projectSource({ minify }) {
  const kept = new Map();
  /** The package's builds share most of their modules, so each is made once. */
  const once = (id, make) => (minify ? (kept.get(id) ?? kept.set(id, make()).get(id)) : make());
  return {
    name: 'project-source',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source === ALL_SHADERS || source.startsWith(STRETCH) || source.startsWith(PREFIX))
        return { id: source, moduleSideEffects: false };
      // The project names its own files in full, so this spares the build thousands of look-ups on the disk.
      if (minify && /^\..*\.ts$/.test(source)) return resolve(dirname(importer), source);
      const inlined = importer && parseInlineImport(source, importer);
      return inlined ? inlineId(inlined.kind, inlined.path) : null;
    },
    load(id) {
      if (id === ALL_SHADERS)
        return [...allShaders().keys()].map((path) => `import ${JSON.stringify(inlineId('wgsl', path))};`).join('');
      if (id.startsWith(STRETCH)) return `export default ${JSON.stringify(stretches[id.slice(STRETCH.length)])};`;
      if (!id.startsWith(PREFIX)) return null;
      const [, kind, path] = /^(\w+):(.*)\.js$/.exec(id.slice(PREFIX.length));
      this.addWatchFile(path);
      return minify && kind === 'wgsl' ? shaderModule(path) : once(id, () => inlineModule({ kind, path }, minify));
    },
    async transform(source, id) {
      // A generated module has no types, and may differ from one build to the next.
      if (!id.endsWith('.ts') || id.startsWith('\0') || id.includes('node_modules')) return null;
      const compile = minify ? compileForBuild : stripTypes;
      const { code, map } = await once(id, () => compile(source, id, 'external'));
      return { code, map };
    },
  };
}
