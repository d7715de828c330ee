// What the strength of a scene's lights says about exposing and storing its picture.
import { clamp } from '../../core/scalar.ts';
import { strengthOf, type Light } from '../../world/light.ts';
import type { Look } from '../look.ts';
import type { ExposureMode } from './exposure.ts';

/** A sun of this strength burns a white surface out at an exposure of 1. */
const BURNING = 25;
/** The strongest light is scaled to this at most, which leaves its highlights room in a half float. */
const STRONGEST_STORED = 1024;

/** The strength of a sun that would light a surface as brightly as the sky does. */
const skyStrength = ({ sky, skyIntensity }: Look): number =>
  Math.PI * skyIntensity * (sky && !('data' in sky) ? Math.max(...sky) : 1);

const strongest = (lights: readonly Light[]): number =>
  lights.reduce((most, light) => Math.max(most, strengthOf(light)), 0);

/** Left out, exposure guards against a model's lights alone: a page that writes stronger ones means them. */
export function exposureMode(look: Look, shining: readonly Light[]): ExposureMode {
  if (look.exposure !== null) return look.exposure;
  const ofModels = strongest(shining.filter(({ settings }) => settings.fromModel));
  const ofPage = Math.max(skyStrength(look), strongest(shining.filter(({ settings }) => !settings.fromModel)));
  return ofModels > 0 && ofPage < Math.max(ofModels, BURNING) ? 'guarded' : 1;
}

/**
 * What radiance is multiplied by to fit a half float: pre-exposure, as in Lagarde and de Rousiers, "Moving Frostbite
 * to PBR", 2014. It stays near enough to the exposure to hold all that can be seen, and within that suits the lights,
 * for `capture`. A power of two rounds nothing.
 */
export function preExposure(look: Look, shining: readonly Light[], exposure: number): number {
  const forLights = STRONGEST_STORED / Math.max(skyStrength(look), strongest(shining));
  const shown = clamp(exposure || 1, 2 ** -60, 2 ** 60);
  const scale = Math.max(Math.min(clamp(1, shown / 16, shown * 16), forLights), shown / 1024);
  return 2 ** Math.floor(Math.log2(scale));
}
