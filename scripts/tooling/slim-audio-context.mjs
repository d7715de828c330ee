import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.mjs';
import { shortNames } from './short-names.mjs';

/**
 * A third of standardized-audio-context can never run here, and tree shaking cannot tell. Its renderers replay a graph
 * for an offline context, which the kit uses only to decode. Its fakers stand in for nodes that every browser with
 * WebAssembly SIMD has.
 */
const UNREACHED =
  /standardized-audio-context.build.es2019.factories.([\w-]*(renderer|faker)[\w-]*|render-[\w-]*|start-rendering)\.js$/;

const REFUSAL_ID = '\0left-out';

/** Each of those modules exports a factory, which is called on import. What that makes throws if it is ever used. */
const REFUSAL = `export default () => () => {
  throw new Error('This part of standardized-audio-context is left out of meep-elements.');
};`;

/** The library's private members, and nothing else in it, begin with an underscore. */
const PRIVATE_NAME = /\b_[a-z]\w+/g;

const BUILD = join(ROOT, 'node_modules/standardized-audio-context/build/es2019');

/** Handed out in a fixed order, since modules load in any. */
const shortName = shortNames('_', new Set());
for (const file of readdirSync(BUILD, { recursive: true }).sort())
  if (file.endsWith('.js')) readFileSync(join(BUILD, file), 'utf8').replace(PRIVATE_NAME, shortName);

/** A Rollup plugin that leaves those modules out, and shortens those names. */
export const slimAudioContext = () => ({
  name: 'slim-audio-context',
  resolveId: (source) => (source === REFUSAL_ID ? source : null),
  transform: (code, id) =>
    /standardized-audio-context.build.es2019/.test(id) ? code.replace(PRIVATE_NAME, shortName) : null,
  load(id) {
    if (id === REFUSAL_ID) return REFUSAL;
    if (!UNREACHED.test(id)) return null;
    const names = [...readFileSync(id, 'utf8').matchAll(/export const (\w+)/g)].map(([, name]) => `default as ${name}`);
    return `export { ${names.join(', ')} } from ${JSON.stringify(REFUSAL_ID)};`;
  },
});
