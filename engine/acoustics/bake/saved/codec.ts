// All that saving and loading need, which a page fetches only if it does either.
import type { BakeInput } from '../baker.ts';
import { sameNumbers } from '../geometry/static-bodies.ts';
import { withShutParts } from '../doors/baked-door.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { SavedBake } from './format.ts';

export { readBake } from './read.ts';
export { writeBake } from './write.ts';

export const fingerprintOfInput = (input: BakeInput): Promise<bigint> => fingerprintOf(withShutParts(input).values());

/** Says how a saved bake differs from the input, or gives `null` if it still holds. */
export async function staleness(saved: SavedBake, input: BakeInput): Promise<string | null> {
  const { settings } = input;
  const { spacing, bounds, rays, air } = saved.settings;
  if (spacing !== settings.spacing) return `spacing="${spacing ?? 'auto'}"`;
  if (rays !== settings.rays) return `rays="${rays ?? 'auto'}"`;
  if (!sameNumbers(bounds ?? [], settings.bounds ?? [])) return bounds ? `bounds="${bounds.join(' ')}"` : 'no bounds';
  // Browsers differ in the last bits of a power.
  if (air.some((value, band) => Math.abs(value - settings.air[band]) > value * 1e-9)) return 'other air';
  return saved.fingerprint === (await fingerprintOfInput(input)) ? null : 'other geometry or materials';
}
