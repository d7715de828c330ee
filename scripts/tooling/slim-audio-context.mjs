import { readFileSync } from 'node:fs';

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

/** A Rollup plugin that leaves those modules out. */
export const slimAudioContext = () => ({
  name: 'slim-audio-context',
  resolveId: (source) => (source === REFUSAL_ID ? source : null),
  load(id) {
    if (id === REFUSAL_ID) return REFUSAL;
    if (!UNREACHED.test(id)) return null;
    const names = [...readFileSync(id, 'utf8').matchAll(/export const (\w+)/g)].map(([, name]) => `default as ${name}`);
    return `export { ${names.join(', ')} } from ${JSON.stringify(REFUSAL_ID)};`;
  },
});
