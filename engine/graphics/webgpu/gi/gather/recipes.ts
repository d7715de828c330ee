import {
  computeLayout,
  FILTERED,
  READ,
  SCREEN_BINDINGS,
  stored,
  UNIFORM,
  WORDS,
  WRITE,
  type Binding,
  type FrameRecipe,
} from '../pipelines.ts';
import { skyConstants, tracing, type RayScene } from '../ray-scene.ts';
import accumulate from './accumulate.wgsl';
import filter from './filter.wgsl';
import place from './place.wgsl';
import resolve from './resolve.wgsl';

export const SITE_FORMAT = 'rg32uint';
export const LIGHT_FORMAT = 'rgba32uint';

const LIGHT = stored(LIGHT_FORMAT);
const layoutWith = (...own: Binding[]): FrameRecipe['layout'] => computeLayout(...SCREEN_BINDINGS, ...own);

const placeLayout = layoutWith(WORDS, stored(SITE_FORMAT), LIGHT);
const rayLayout = layoutWith(WORDS, WORDS, LIGHT);
const accumulateLayout = layoutWith(WORDS, WORDS, FILTERED, WORDS, WORDS, WORDS, LIGHT, LIGHT, READ);
const filterLayout = layoutWith(WORDS, WORDS, LIGHT, UNIFORM);
const resolveLayout = layoutWith(WORDS, WORDS, WORDS, WRITE);

export const placeRecipe = ({ frame, finishes: { GLOSSY } }: RayScene): FrameRecipe => ({
  code: place,
  entryPoint: 'placeSites',
  layout: placeLayout,
  constants: { GLOSSY, ...skyConstants(frame) },
});

/** The steps that differ between the two lights of a site. */
export type LightRecipes = Readonly<Record<'trace' | 'accumulate' | 'filter' | 'resolve', FrameRecipe>>;

const afterRays = (entryPoint: string, OF_EMITTERS: number): Omit<LightRecipes, 'trace'> => ({
  accumulate: { code: accumulate, entryPoint: 'accumulate', layout: accumulateLayout, constants: { OF_EMITTERS } },
  filter: { code: filter, entryPoint: 'filterSites', layout: filterLayout, constants: { OF_EMITTERS } },
  resolve: { code: resolve, entryPoint, layout: resolveLayout },
});

export const gatherRecipes = (scene: RayScene): LightRecipes => ({
  trace: {
    code: scene.tracer.shaders.siteRays,
    entryPoint: 'gather',
    layout: rayLayout,
    ...tracing(scene, { MIRRORS: scene.finishes.MIRRORS, NOOKS: 1 }),
  },
  ...afterRays('resolveGather', 0),
});

export const emitterRecipes = ({ tracer, emitters }: RayScene): LightRecipes => ({
  trace: {
    code: tracer.shaders.siteRays,
    entryPoint: 'lightByEmitters',
    layout: rayLayout,
    traces: [tracer, emitters],
    constants: tracer.shadowConstants,
  },
  ...afterRays('resolveEmitters', 1),
});
