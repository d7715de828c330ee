// Rollup plugins that give each `import()` a time limit and, in the plain scripts, a way to try again.
import { posix, join } from 'node:path';
import MagicString from 'magic-string';
import { packedName, packFiles } from './pack.mjs';
import { ROOT } from './paths.mjs';

const [TIMER, LOADER] = ['in-time', 'load-chunk'].map((name) => join(ROOT, `engine/core/${name}.ts`));

/** The generated code uses these names, which no module of the project has. */
const [IN_TIME, RUN, LOAD, EXPORTED] = ['inTime$$', 'runChunks$$', 'loadChunks$$', 'exported$$'];

/** An `import()` as Rollup writes it. Where a chunk holds more than the module, one of its exports stands for that. */
const LAZY_IMPORT =
  /loadChunks\$\$\('([^']+)'\)(?:\.then\((?:n => n\.|function \(n\) \{ return n\.)([\w$]+)(?:; \})?\))?/g;

const quoted = JSON.stringify;

function specifier(from, to) {
  const path = posix.relative(posix.dirname(from), to);
  return quoted(path.startsWith('.') ? path : `./${path}`);
}

const withMap = (edited) => ({ code: edited.toString(), map: edited.generateDecodedMap({ hires: 'boundary' }) });

/** For bundlers, which must still see each `import()`. They get its time limit. */
export function timedImports() {
  let timer;
  return {
    name: 'timed-imports',
    buildStart() {
      timer = this.emitFile({ type: 'chunk', id: TIMER, preserveSignature: 'strict' });
    },
    renderDynamicImport: () => ({ left: `${IN_TIME}(import(`, right: '))' }),
    renderChunk(code, { fileName }) {
      if (!code.includes(IN_TIME)) return null;
      const from = specifier(fileName, this.getFileName(timer));
      return withMap(new MagicString(code).prepend(`import { inTime as ${IN_TIME} } from ${from};\n`));
    },
  };
}

/**
 * For the plain scripts. A chunk that failed is fetched again from another URL, which a static import of it would not
 * know. So a chunk imports nothing: it becomes a function, which engine/core/load-chunk.ts calls with the exports of the
 * others. Each entry and each `import()` lists all the chunks that it needs, so they arrive in one round trip.
 *
 * `packed` names an entry, or several. The chunks of each are also put in one file, less those of the entries before it.
 * Such a pack serves every entry that needs most of it.
 */
export function retriedImports({ packed = [] } = {}) {
  let loader, packs;
  return {
    name: 'retried-imports',
    buildStart() {
      loader = this.emitFile({ type: 'chunk', id: LOADER, preserveSignature: 'strict' });
    },
    renderDynamicImport: ({ moduleId }) => (moduleId === LOADER ? null : { left: `${LOAD}(`, right: ')' }),
    renderChunk(code, { fileName, isEntry }, _options, { chunks }) {
      const loaderFile = this.getFileName(loader);
      if (fileName === loaderFile) return null;
      const needed = inRunningOrder(fileName, chunks);
      const fileAt = (path) => posix.join(posix.dirname(fileName), path);
      const parts = takeApart(code, this.parse(code), (path) => exportOrder(fileAt(path), chunks));
      if (isEntry) {
        packs = planPacks([packed].flat(), posix.dirname(loaderFile), chunks);
        return withMap(asEntry(parts, fileName, needed.slice(0, -1), loaderFile, packs));
      }
      for (const { 0: call, 1: path, 2: name, index } of code.matchAll(LAZY_IMPORT)) {
        const target = fileAt(path);
        // The caller's own dependencies have run already.
        const files = inRunningOrder(target, chunks).filter((file) => file === target || !needed.includes(file));
        const order = exportOrder(target, chunks);
        if (order && !order.includes(name))
          throw new Error(`${fileName} imports ${target} in a way that is not known.`);
        const pick = name ? `.then(n => n[${order?.indexOf(name) ?? quoted(name)}])` : '';
        parts.body.update(index, index + call.length, `${LOAD}(${files.map(keyOf)})${pick}`);
      }
      return withMap(asFunction(parts, exportOrder(fileName, chunks)));
    },
    generateBundle(_options, bundle) {
      for (const { fileName, files } of packs) {
        const chunks = files.map((file) => bundle[file]);
        for (const asset of packFiles(fileName, chunks)) this.emitFile(asset);
      }
    },
  };
}

/** The loader knows a chunk by its file's name, without the ending. */
const keyOf = (path) => quoted(posix.basename(path, '.js'));

/** A chunk and all that it imports, in the order in which a browser would run them as modules. */
function inRunningOrder(file, chunks, ordered = new Set()) {
  if (!ordered.has(file)) {
    for (const imported of chunks[file].imports) inRunningOrder(imported, chunks, ordered);
    ordered.add(file);
  }
  return [...ordered];
}

/** Each pack's file, and the chunks in it. The last in an entry's order is the entry's own file. */
function planPacks(entries, folder, chunks) {
  const taken = new Set();
  return entries.map((entry) => {
    const before = taken.size;
    const files = inRunningOrder(`${entry}.js`, chunks, taken).slice(before, -1);
    return { fileName: posix.join(folder, `${entry}-pack.js`), files };
  });
}

/**
 * The order in which a chunk returns its exports as an array, which spares every importer their names. Those with the
 * same importers lie together, which keeps the importers' patterns short. A chunk that stands for the very module that
 * some `import()` names has no order, and returns an object.
 */
function exportOrder(file, chunks) {
  const { exports, isDynamicEntry, facadeModuleId } = chunks[file];
  if (isDynamicEntry && facadeModuleId) return null;
  // The chunks that take much from few others are those that most pages fetch.
  const weightOf = ({ importedBindings, imports }) => importedBindings[file].length / imports.length;
  const importers = Object.values(chunks).filter(({ imports }) => imports.includes(file));
  importers.sort((a, b) => weightOf(b) - weightOf(a));
  const usersOf = (name) =>
    importers.map(({ importedBindings }) => Number(!importedBindings[file].includes(name))).join('');
  return exports
    .map((name) => [usersOf(name), name])
    .sort()
    .map(([, name]) => name);
}

/** A chunk's exports as a literal or as a pattern. `locals` has the local name of each that is wanted. */
function exportsLiteral(locals, order) {
  if (!order) return `{ ${[...locals].map((names) => names.join(': '))} }`;
  return `[${order
    .map((name) => locals.get(name) ?? '')
    .join()
    .replace(/,+$/, '')}]`;
}

/**
 * Cuts the imports and the lists of exports out of a chunk. `bindings` declares what it imported, and `exports` has the
 * local name of each export. `orderOf` takes a path that the chunk imports.
 */
function takeApart(code, program, orderOf) {
  const body = new MagicString(code);
  const [patterns, exports] = [[], new Map()];
  const variables = program.body.flatMap(({ kind, declarations }) =>
    kind === 'let' ? declarations.map(({ id }) => id.name) : [],
  );
  const take = (source, locals) => patterns.push(`${keyOf(source)}: ${exportsLiteral(locals, orderOf(source))}`);
  for (const { type, start, end, source, specifiers } of program.body) {
    if (type !== 'ImportDeclaration' && type !== 'ExportNamedDeclaration') continue;
    body.remove(start, end);
    const taken = new Map();
    for (const { imported, local, exported } of specifiers) {
      if (!exported) taken.set(imported?.name ?? 'default', local.name);
      else if (source) {
        // One export may be passed on under several names.
        if (!taken.has(local.name)) taken.set(local.name, `${exported.name}$$`);
        exports.set(exported.name, taken.get(local.name));
      } else if (variables.includes(local.name))
        throw new Error(`"${local.name}" must be a constant, since a chunk's exports are copied once.`);
      else exports.set(exported.name, local.name);
    }
    if (taken.size) take(source.value, taken);
  }
  // They are constants, since engines optimise those better than parameters.
  const bindings = (value) => `const { ${patterns} } = ${value};\n`;
  return { body, bindings, exports };
}

const asFunction = ({ body, bindings, exports }, order) =>
  body
    .prepend(`export default (${EXPORTED}, ${LOAD}) => {\n${bindings(EXPORTED)}`)
    .append(`\nreturn ${exportsLiteral(exports, order)};\n};`);

/** An entry has no code of its own: see entry-facades.mjs. */
function asEntry({ body, bindings, exports }, fileName, files, loaderFile, packs) {
  const used = packs.filter((pack) => 2 * files.filter((file) => pack.files.includes(file)).length > pack.files.length);
  const imports = files.map((file, i) => {
    const pack = used.find((pack) => pack.files.includes(file));
    const [name, from] = pack ? [packedName(pack.files.indexOf(file)), pack.fileName] : ['default', file];
    return `import { ${name} as chunk${i}$$ } from ${specifier(fileName, from)};\n`;
  });
  return body
    .append(`import { runChunks as ${RUN} } from ${specifier(fileName, loaderFile)};\n`)
    .append(imports.join(''))
    .append(bindings(`${RUN}([${files.map((file, i) => `[${keyOf(file)}, chunk${i}$$]`)}])`))
    .append(`export { ${[...exports].map(([name, local]) => `${local} as ${name}`)} };`);
}
