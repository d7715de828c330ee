import { dirname, relative, resolve } from 'node:path';
import { ROOT } from './paths.mjs';

/** What each folder of the engine may import, along with all that those may. */
const MAY_IMPORT = {
  core: [],
  world: ['core'],
  assets: ['world'],
  csg: ['world'],
  animation: ['world'],
  rays: ['world'],
  controls: ['rays'],
  audio: ['core'],
  acoustics: ['rays'],
  gpu: ['core'],
  resident: ['gpu', 'world'],
  render: ['resident'],
  sdf: ['resident'],
  gi: ['render', 'sdf'],
  runtime: ['gi', 'animation', 'acoustics', 'audio', 'controls', 'assets', 'csg'],
};

const reachable = (layer) => [layer, ...(MAY_IMPORT[layer] ?? []).flatMap(reachable)];
const folders = (path) => relative(ROOT, path).split(/[\\/]/).slice(0, -1);

function objection(importer, source) {
  const [top, layer] = folders(importer);
  if (top !== 'engine') return null;
  if (/^(lit|@lit)\b/.test(source)) return 'The engine runs without Lit.';
  if (!source.startsWith('.')) return null;
  const [targetTop, target] = folders(resolve(dirname(importer), source));
  if (targetTop !== 'engine') return `The engine may not import from ${targetTop}/.`;
  return layer && !reachable(layer).includes(target)
    ? `${layer}/ may not import ${target ?? 'the entry point'}.`
    : null;
}

/** An ESLint rule. Cycles between files are refused by the build. */
export const layersRule = {
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && objection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
