// Rollup plugins that send each `import()` through a function of the engine's.
import { posix, join } from 'node:path';
import { ROOT } from './paths.mjs';

const [TIMER, LOADER] = ['in-time', 'load-chunk'].map((name) => join(ROOT, `engine/core/${name}.ts`));

/** Names that no module of the project has. */
const [IN_TIME, LOAD_CHUNK] = ['inTime$$', 'loadChunk$$'];

const specifier = (from, to) => {
  const path = posix.relative(posix.dirname(from), to);
  return JSON.stringify(path.startsWith('.') ? path : `./${path}`);
};

/** The files that pages fetch at once: the entries, and all that they import. */
function eagerFiles(chunks) {
  const files = new Set(Object.keys(chunks).filter((file) => chunks[file].isEntry));
  for (const file of files) for (const imported of chunks[file]?.imports ?? []) files.add(imported);
  return files;
}

/** `rewrite(code, chunk, eager)` gives a chunk's new code, which may call `exported` of the module `id` as `local`. */
function withLoader(id, exported, local, rewrite) {
  let loader;
  return {
    name: 'lazy-chunks',
    buildStart() {
      loader = this.emitFile({ type: 'chunk', id, preserveSignature: 'strict' });
    },
    renderChunk(code, chunk, _options, { chunks }) {
      const loaderFile = this.getFileName(loader);
      if (chunk.fileName === loaderFile) return null;
      const rewritten = rewrite.call(this, code, chunk, eagerFiles(chunks));
      const from = specifier(chunk.fileName, loaderFile);
      if (rewritten.includes(local)) return `import { ${exported} as ${local} } from ${from};\n${rewritten}`;
      // So that it is fetched beside the entry's other chunks, and not after them.
      return chunk.isEntry && chunk.imports.length ? `import ${from};\n${rewritten}` : rewritten;
    },
  };
}

/** For bundlers, which must still see each `import()`. They get its time limit. */
export const timedImports = () => ({
  ...withLoader(TIMER, 'inTime', IN_TIME, (code) => code),
  renderDynamicImport: () => ({ left: `${IN_TIME}(import(`, right: '))' }),
});

/**
 * For plain scripts. A chunk that failed is fetched again from another URL, which a static import of it would not know.
 * So a lazy chunk becomes a function, which is handed the other lazy chunks that it imports.
 */
export const retriedImports = () => ({
  ...withLoader(LOADER, 'loadChunk', LOAD_CHUNK, function (code, chunk, eager) {
    const fileOf = (path) => posix.join(posix.dirname(chunk.fileName), path);
    const lazyName = (path) => !eager.has(fileOf(path)) && posix.basename(path);
    const called = code
      .replace(/\bimport\$\$\('(\.[^']+)'\)/g, (call, path) =>
        lazyName(path) ? `${LOAD_CHUNK}('${lazyName(path)}')` : call,
      )
      .replaceAll('import$$(', 'import(');
    return eager.has(chunk.fileName) ? called : asFunction(called, this.parse(called), lazyName);
  }),
  renderDynamicImport: ({ moduleId }) => (moduleId === LOADER ? null : { left: 'import$$(', right: ')' }),
});

/** Rollup writes a chunk as imports, statements and lists of exports. */
function asFunction(code, { body }, lazyName) {
  const [imports, needs, statements, exported] = [[], new Map(), [], []];
  const variables = body.flatMap(({ kind, declarations }) =>
    kind === 'let' ? declarations.map(({ id }) => id.name) : [],
  );
  const take = (source, names) => {
    const name = lazyName(source.value);
    needs.set(name, [...(needs.get(name) ?? []), ...names]);
  };
  for (const node of body) {
    const text = code.slice(node.start, node.end);
    if (node.type === 'ImportDeclaration') {
      if (!lazyName(node.source.value)) imports.push(text);
      else
        take(
          node.source,
          node.specifiers.map(({ imported, local }) => `${imported?.name ?? 'default'}: ${local.name}`),
        );
    } else if (node.type === 'ExportNamedDeclaration' && !node.declaration) {
      const localOf = ({ local, exported }) => (node.source ? `${exported.name}$$` : local.name);
      const passedOn = (separator) => node.specifiers.map((each) => each.local.name + separator + localOf(each));
      if (node.source && lazyName(node.source.value)) take(node.source, passedOn(': '));
      else if (node.source) imports.push(`import { ${passedOn(' as ')} } from ${node.source.raw};`);
      const live = node.specifiers.find(({ local }) => !node.source && variables.includes(local.name));
      if (live)
        throw new Error(`"${live.local.name}" must be a constant, since a lazy chunk's exports are copied once.`);
      exported.push(...node.specifiers.map((each) => `${each.exported.name}: ${localOf(each)}`));
    } else {
      // With the comments before it, which hold licences and hints for the minifier.
      statements.push(code.slice(body[body.indexOf(node) - 1]?.end ?? 0, node.end));
    }
  }
  const patterns = [...needs.values()].map((names) => `{ ${names} }`);
  // Constants, since engines optimise those better than parameters.
  return `${imports.join('\n')}
export const needs = ${JSON.stringify([...needs.keys()])};
export function run(...imported$$) {
const [${patterns}] = imported$$;
${statements.join('')}
return { ${exported} };
}`;
}

/** A page may name an entry with a query string. A chunk that imported it would then load a second copy. */
export const noImportedEntries = () => ({
  name: 'no-imported-entries',
  generateBundle(_options, bundle) {
    for (const { fileName, imports = [], dynamicImports = [] } of Object.values(bundle)) {
      const entry = [...imports, ...dynamicImports].find((file) => bundle[file] && !file.startsWith('chunks/'));
      if (entry) this.error(`${fileName} imports the entry ${entry}.`);
    }
  },
});
