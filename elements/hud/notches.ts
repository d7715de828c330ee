/** A tier is dropped if its notches would be fewer CSS pixels apart than this. */
const LEAST_GAP = 4;

/** By tier, from the smallest: the share of the track's thickness that a notch crosses, and its opacity. */
const WEIGHTS = [
  [0.58, 0.4],
  [0.8, 0.7],
  [1, 0.9],
  [1, 1],
] as const;

/** A track's size in CSS pixels, and which way it fills. */
export interface Extent {
  readonly length: number;
  readonly thickness: number;
  readonly pixelRatio: number;
  readonly vertical: boolean;
  /** It fills from the right, or from the bottom. */
  readonly reversed: boolean;
}

/** An SVG path and an opacity for each tier that is drawn. `total` is the units along the whole track. */
export function notchPaths(tiers: readonly number[], total: number, extent: Extent): [path: string, opacity: number][] {
  const { length, thickness, pixelRatio, vertical, reversed } = extent;
  const sorted = [...new Set(tiers)].sort((a, b) => a - b);
  // Without the tolerance, rounding could drop a tier whose gap is exactly the least.
  const shown = sorted.filter((tier) => tier < total && (tier / total) * length > LEAST_GAP - 1e-9);
  const pixels = Math.round(length * pixelRatio);
  const taken = new Set<number>();
  return shown.toReversed().map((tier) => {
    // A tier keeps its weight when smaller ones are dropped, as long as enough weights remain for the larger ones.
    const dropped = Math.min(sorted.indexOf(shown[0]), Math.max(WEIGHTS.length - shown.length, 0));
    const rank = dropped + shown.indexOf(tier);
    const [reach, opacity] = WEIGHTS[Math.min(rank, WEIGHTS.length - 1)];
    // Widths differ by even numbers of device pixels, so that the middles stay evenly spaced.
    const extra = Math.max(rank - 2, 0);
    const thin = Math.max(Math.floor(pixelRatio), 1);
    const width = (thin + 2 * extra) / pixelRatio;
    const across = Math.round(reach * thickness * pixelRatio) / pixelRatio;
    let path = '';
    for (let i = 1; i * tier < total * (1 - 1e-9); i++) {
      const at = Math.round(((i * tier) / total) * pixels + 1e-6 - thin / 2);
      if (taken.has(at)) continue;
      taken.add(at);
      const start = ((reversed ? pixels - thin - at : at) - extra) / pixelRatio;
      path += vertical ? `M0 ${start}h${across}v${width}H0z` : `M${start} 0v${across}h${width}V0z`;
    }
    return [path, opacity];
  });
}
