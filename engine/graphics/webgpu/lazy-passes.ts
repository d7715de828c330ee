import { LazyModule } from '../../core/lazy-module.ts';
import type { Effect } from '../features.ts';
import type { LazyPart } from '../lazy-parts.ts';
import { DENSE } from '../raster/constants.ts';
import type { DebugView } from './debug-passes.ts';
import type { Pass } from './passes/pass.ts';

/** A pass whose code is fetched when a picture first calls for it. */
export type LazyPass = Required<LazyPart<Pass>>;

const debugView = (view: DebugView): LazyPass => ({
  purpose: `show view="${view}"`,
  feature: 'view',
  when: (look) => look.view === view,
  code: new LazyModule(async () => (await import('./debug-passes.ts')).DEBUG_PASSES[view]()),
});

const effect = (name: string, feature: Effect, load: () => Promise<Pass>): LazyPass => ({
  purpose: `show its ${name}`,
  feature,
  when: (look) => Boolean(look[feature]) && look[feature] !== 'off',
  code: new LazyModule(load),
});

/** The passes that a look turns on. One that belongs to a tag is added to the scene's `PassList` by that tag's code. */
export const LAZY_PASSES: readonly LazyPass[] = [
  {
    purpose: 'meter its exposure',
    feature: 'metering',
    when: (_, exposure) => exposure.metered,
    code: new LazyModule(async () => (await import('./passes/metering.ts')).meteringPass),
  },
  {
    purpose: 'show its tone mapping in full',
    feature: 'toneMapping',
    when: (look, exposure) => look.toneMapping === 'agx' || exposure.metered,
    code: new LazyModule(async () => (await import('./passes/full-tone-mapping.ts')).fullToneMappingPass),
  },
  {
    purpose: 'leave out what is hidden or too fine to see',
    feature: 'culling',
    when: (look, _, triangles = DENSE) => triangles >= DENSE || look.view === 'clusters',
    code: new LazyModule(async () => (await import('./culling/culling.ts')).cullingPass),
  },
  effect('background', 'background', async () => (await import('./passes/background/composite.ts')).compositePass),
  effect(
    'ground shadow',
    'groundShadow',
    async () => (await import('./passes/ground-shadow/ground-shadow.ts')).groundShadowPass,
  ),
  effect('bloom', 'bloom', async () => (await import('./passes/bloom/bloom.ts')).bloomPass),
  effect('fog', 'fog', async () => (await import('./passes/fog/fog.ts')).fogPass),
  ...(['reference', 'sdf', 'bricks', 'cards'] as const).map(debugView),
];
