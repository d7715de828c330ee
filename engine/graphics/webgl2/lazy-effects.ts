import { LazyModule } from '../../core/lazy-module.ts';
import type { Exposure } from '../exposure/exposure.ts';
import type { Feature } from '../features.ts';
import type { LazyPart } from '../lazy-parts.ts';
import { LIGHT_VIEWS, type Look, type View } from '../look.ts';
import { DENSE } from '../raster/constants.ts';
import { isSeeThrough } from '../raster/scene/batches.ts';
import { panoramaOf } from '../raster/sky/sky-uniforms.ts';
import { Effects, type Context, type EffectType } from './effect.ts';

type Condition = (look: Look, exposure: Exposure, context?: Context) => unknown;

interface LazyEffect extends LazyPart<EffectType> {
  readonly feature: Feature;
  readonly isWanted: Condition;
}

const lazy = (
  name: string,
  feature: Feature,
  isWanted: Condition,
  load: () => Promise<{ effect: Omit<EffectType, 'feature'> }>,
): LazyEffect => ({
  purpose: `show its ${name}`,
  feature,
  isWanted,
  when: (look, exposure) => Boolean(isWanted(look, exposure)),
  code: new LazyModule(async () => ({ ...(await load()).effect, feature })),
});

/** Each is laid over those before it. A condition that is not given the renderer errs toward yes. */
const LAZY_EFFECTS = [
  lazy(
    'levels of detail',
    'culling',
    (...[, , context]) => (context?.scene.batches.triangles ?? DENSE) >= DENSE,
    () => import('./effects/detail.ts'),
  ),
  lazy(
    'panorama',
    'panorama',
    ({ sky }) => panoramaOf(sky),
    () => import('./effects/panorama.ts'),
  ),
  lazy(
    'tone mapping in full',
    'toneMapping',
    (look, { metered }) => look.toneMapping === 'agx' || metered,
    () => import('./effects/full-tone-mapping.ts'),
  ),
  lazy(
    'background',
    'background',
    (look) => look.background,
    () => import('./effects/background.ts'),
  ),
  lazy(
    'fog',
    'fog',
    (look) => Number(look.fog),
    () => import('./effects/fog.ts'),
  ),
  lazy(
    'ground shadow',
    'groundShadow',
    (look) => look.groundShadow,
    () => import('./effects/ground-shadow.ts'),
  ),
  lazy(
    'bloom',
    'bloom',
    (look) => look.bloom,
    () => import('./effects/bloom.ts'),
  ),
  lazy(
    'metered exposure',
    'metering',
    (_, { metered }) => metered,
    () => import('./effects/metering.ts'),
  ),
];

/** Until it arrives, glass and blended surfaces are only sorted and blended. */
const SEE_THROUGH: LazyPart<EffectType> = {
  purpose: 'draw its glass and blended surfaces rightly',
  code: new LazyModule(async () => (await import('./effects/see-through.ts')).effect),
};

const SOFT_SHADOWS: LazyPart<EffectType> = {
  purpose: 'soften its shadows',
  code: new LazyModule(async () => (await import('./effects/soft-shadows.ts')).effect),
};

const TINTED_SHADOWS: LazyPart<EffectType> = {
  purpose: 'tint its shadows',
  code: new LazyModule(async () => (await import('./effects/tinted-shadows.ts')).effect),
};

const NEEDS_WEBGPU: readonly View[] = ['reference', 'sdf', 'bricks', 'cards', 'clusters'];
const told = new WeakMap<object, View[]>();

/** Has the display show the lit view in its place. */
function refuseView({ host }: Context, view: View): null {
  const views = told.get(host) ?? [];
  told.set(host, [...views, view]);
  host.without.view = true;
  host.lazyParts.waitFor(Promise.resolve(), () => {
    if (!views.includes(view)) host.scene.failed.emit(`cannot show view="${view}": it needs WebGPU.`);
  });
  return null;
}

/** The effects that a look calls for. While the code of one is missing this asks for it, and gives `null`. */
export function effectsFor(context: Context, look: Look, exposure: Exposure): EffectType[] | null {
  const { scene, without, lazyParts } = context.host;
  if (NEEDS_WEBGPU.includes(look.view)) return refuseView(context, look.view);
  const wanted = LAZY_EFFECTS.filter(({ feature, isWanted }) => !without[feature] && isWanted(look, exposure, context));
  const ofLook = wanted.map((each) => lazyParts.get(each));
  if (ofLook.includes(null)) return null;
  const isShaded = LIGHT_VIEWS.includes(look.view);
  const lights = isShaded && !without.shadows ? [...scene.world.lights] : [];
  const seeThrough = isShaded ? [...context.scene.batches.byKey.values()].filter(isSeeThrough) : [];
  const isSoft = lights.some(({ settings }) => settings.radius);
  const isTinted =
    lights.some(({ settings }) => settings.shadows) &&
    seeThrough.some(({ castsShadows, style }) => castsShadows && style.coverage === 'glass');
  const all = [
    ...ofLook,
    isSoft && lazyParts.get(SOFT_SHADOWS),
    isTinted && lazyParts.get(TINTED_SHADOWS),
    ...scene.system(Effects),
    seeThrough.length > 0 && lazyParts.get(SEE_THROUGH),
  ];
  return all.filter((type): type is EffectType =>
    Boolean(type && !(type.feature && without[type.feature]) && (type.when?.(look) ?? true)),
  );
}
