import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import { clamp } from '../../../core/scalar.ts';

/** For one probe. It takes the rest as open. */
export const MAX_DOORS = 8;

/** How a probe rings when the valves that matter to it are not all open. */
export interface Variants {
  readonly keys: readonly number[];
  /** With all of them shut; then, if there are several, with each alone open. */
  readonly states: readonly (Reverberation | null)[];
}

export const countStates = (doors: number): number => (doors > 1 ? doors + 1 : doors);

/** The valves that are shut in each state. */
export const shutInStates = <T>(doors: readonly T[]): T[][] =>
  Array.from({ length: countStates(doors.length) }, (_, state) => doors.filter((_, i) => i !== state - 1));

/**
 * Each valve adds what opening it alone does, and what they do only together comes in as all of them open. That is
 * exact in every state that was traced, which for one or two valves is all of them.
 */
export function blendVariants(
  open: Reverberation | null,
  { keys, states }: Variants,
  opennessOf: (key: number) => number,
): Reverberation | null {
  const amounts = keys.map(opennessOf);
  const together = amounts.reduce((product, amount) => product * amount);
  if (together === 1) return open;
  const alone = keys.length > 1 ? amounts.map((amount) => amount - together) : [];
  const weights = [together, alone.reduce((rest, weight) => rest - weight, 1 - together), ...alone];
  const all = [open, ...states];

  /** A state that does not ring has no figure but its level, and takes the mean of the others'. */
  const mix = (figureOf: (state: Reverberation | null) => number | undefined): number => {
    const figures = all.map(figureOf);
    const known = figures.filter((figure) => figure !== undefined);
    if (!known.length) return 0;
    const mean = known.reduce((sum, figure) => sum + figure) / known.length;
    const mixed = weights.reduce((sum, weight, i) => sum + weight * (figures[i] ?? mean), 0);
    return clamp(mixed, Math.min(...known), Math.max(...known));
  };
  const level = [0, 1, 2].map((band) => mix((state) => state?.level[band] ?? 0)) as Bands;
  const ringing = all.find(Boolean);
  if (!ringing || !level.some(Boolean)) return null;
  return {
    level,
    rt60: level.map((own, band) => own && mix((state) => state?.rt60[band] || undefined)) as Bands,
    early: ringing.early.map((_, bin) => mix((state) => state?.early[bin])),
  };
}
