import { dirname, relative, resolve, sep } from 'node:path';
import { circleThrough } from './import-circles.mjs';
import { ROOT } from './paths.mjs';

/** What each folder of the engine may import, along with all that those may. A file belongs to its deepest folder here. */
const MAY_IMPORT = {
  core: [],
  'graphics/materials': ['core'],
  world: ['graphics/materials'],
  scene: ['world'],
  saved: ['core'],
  assets: ['world'],
  csg: ['world'],
  lod: ['world'],
  rays: ['scene', 'lod'],
  animation: ['assets', 'rays'],
  controls: ['rays'],
  distance: ['rays'],
  acoustics: ['rays', 'saved'],
  'audio/dsp': ['core'],
  'audio/clips': ['audio/dsp'],
  'audio/spatializer': ['audio/dsp'],
  'audio/mixer': ['audio/spatializer', 'audio/clips'],
  'audio/events': ['audio/mixer'],
  'audio/playback': ['audio/events', 'acoustics'],
  graphics: ['rays', 'assets'],
  'graphics/raster': ['graphics'],
  'graphics/probes': ['graphics/raster', 'saved'],
  'graphics/webgl2': ['graphics/raster', 'animation'],
  'graphics/webgl2/gi': ['graphics/webgl2', 'graphics/probes'],
  'graphics/webgpu/device': ['graphics/raster'],
  'graphics/webgpu/gpu-scene': ['graphics/webgpu/device', 'animation'],
  'graphics/webgpu/passes': ['graphics/webgpu/gpu-scene'],
  'graphics/webgpu/culling': ['graphics/webgpu/passes'],
  'graphics/webgpu/path-tracer': ['graphics/webgpu/passes'],
  'graphics/webgpu/sdf': ['graphics/webgpu/passes', 'distance'],
  'graphics/webgpu/gi': ['graphics/webgpu/sdf', 'graphics/probes'],
  'graphics/webgpu': ['graphics/webgpu/gi', 'graphics/webgpu/path-tracer', 'graphics/webgpu/culling'],
  'graphics/backends': ['graphics/webgpu', 'graphics/webgl2'],
  public: ['audio/playback', 'graphics/backends'],
  integrations: ['audio/playback'],
};

/** Playback asks the acoustics what is heard, and never looks at geometry itself. */
const GEOMETRY = /^(rays\/|world\/(body|mesh|shape))/;

const reachable = (layer) => [layer, ...MAY_IMPORT[layer].flatMap(reachable)];
const deepestFirst = Object.keys(MAY_IMPORT).sort((a, b) => b.length - a.length);
const layerOf = (path) => deepestFirst.find((layer) => path.startsWith(`${layer}/`));
const fromRoot = (path) => relative(ROOT, path).replaceAll(sep, '/');
const inEngine = (path) => /^engine\/(.*)/.exec(fromRoot(path))?.[1];

function layerObjection(importer, source) {
  const from = inEngine(importer);
  if (!from) return null;
  if (/^(lit|@lit)\b/.test(source)) return 'The engine runs without Lit.';
  if (!source.startsWith('.')) return null;
  const to = inEngine(resolve(dirname(importer), source));
  if (!to) return 'The engine imports nothing from the rest of the project.';
  // The files at the top put the systems together.
  if (!from.includes('/')) return null;
  const [layer, target] = [layerOf(from), layerOf(to)];
  if (!layer) return 'This folder needs a place in scripts/tooling/layers.mjs.';
  if (from.startsWith('audio/') && GEOMETRY.test(to)) return 'audio/ may not import geometry.';
  return reachable(layer).includes(target) ? null : `${layer}/ may not import ${target ?? to}.`;
}

function circleObjection(importer, source) {
  const circle = circleThrough(importer, source);
  return circle && `This import closes a circle: ${circle.map(fromRoot).join(' → ')}.`;
}

/** An ESLint rule. Imports of types count, and so do lazy ones. */
export const layersRule = {
  create(context) {
    const check = ({ source }) => {
      if (typeof source?.value !== 'string') return;
      const message = layerObjection(context.filename, source.value) ?? circleObjection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
    };
  },
};
