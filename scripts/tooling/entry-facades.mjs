// A page may name an entry with a query string, which makes another module of it. So an entry's file has no code of its
// own and no other file imports it: it only passes on the exports of chunks, which all such copies share.
import { resolve } from 'node:path';
import { ROOT } from './paths.mjs';

const PREFIX = '\0facade:';

const isFacade = (id) => id.startsWith(PREFIX);

/**
 * A Rollup plugin that puts a facade before each input. It takes Rollup's `manualChunks` for all other modules.
 * What the module `first` imports comes first in whichever chunk needs it, since Rollup keeps modules in running order.
 */
export const entryFacades = (chunkOf, first) => ({
  name: 'entry-facades',
  options: (options) => ({
    ...options,
    preserveEntrySignatures: 'strict',
    input: Object.fromEntries(
      Object.entries(options.input).map(([name, file]) => [name, PREFIX + resolve(ROOT, file)]),
    ),
  }),
  resolveId: (source) => (isFacade(source) ? source : null),
  load(id) {
    if (!isFacade(id)) return null;
    return `${first ? `import ${JSON.stringify(first)};` : ''}export * from ${JSON.stringify(id.slice(PREFIX.length))};`;
  },
  outputOptions: (options) => ({
    ...options,
    onlyExplicitManualChunks: true,
    manualChunks: (id, graph) => (isFacade(id) ? id : chunkOf?.(id, graph)),
  }),
});
