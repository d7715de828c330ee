import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import { clamp } from '../../../core/scalar.ts';

/** A probe has variants for at most this many doors, and takes any others as open. */
export const MAX_DOORS = 8;

/** The reverberation at a probe when the doors that affect it are not all open. */
export interface Variants {
  readonly keys: readonly number[];
  /** The first state has all the doors shut. If there are several, each later state has one of them alone open. */
  readonly states: readonly (Reverberation | null)[];
}

export const countStates = (doors: number): number => (doors > 1 ? doors + 1 : doors);

/** Lists the doors that are shut in each state. */
export const shutInStates = <T>(doors: readonly T[]): T[][] =>
  Array.from({ length: countStates(doors.length) }, (_, state) => doors.filter((_, i) => i !== state - 1));

/**
 * Interpolates a probe's states by how open its doors are. Each door adds what opening it alone does, and what they do
 * only together comes in as all of them open. That is exact in every traced state, which for one or two doors is all.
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

  /** A state with no reverberation has no figure but its level, so it takes the mean of the other states' figures. */
  const mix = (figureOf: (state: Reverberation | null) => number | undefined): number => {
    const figures = all.map(figureOf);
    const known = figures.filter((figure) => figure !== undefined);
    if (!known.length) return 0;
    const mean = known.reduce((sum, figure) => sum + figure) / known.length;
    const mixed = weights.reduce((sum, weight, i) => sum + weight * (figures[i] ?? mean), 0);
    return clamp(mixed, Math.min(...known), Math.max(...known));
  };
  const level = [0, 1, 2].map((band) => mix((state) => state?.level[band] ?? 0)) as Bands;
  const reverberant = all.find(Boolean);
  if (!reverberant || !level.some(Boolean)) return null;
  return {
    level,
    rt60: level.map((own, band) => own && mix((state) => state?.rt60[band] || undefined)) as Bands,
    early: reverberant.early.map((_, bin) => mix((state) => state?.early[bin])),
  };
}
