// How many probes a written spacing asks for. It casts no ray, so that too many are refused at once.
import { emptyBox, growBox, type Box } from '../../../core/box.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { MAX_PROBES, type LayoutSettings } from '../layout.ts';
import { isBroad, isUsable, padded } from './extent.ts';

type Bounded = Pick<BodyRecord, 'bounds'>;

/** In metres. A body is the ground if it is this wide and lower than a storey, or as wide as a landscape. */
const GROUND_WIDTH = 30;
const LANDSCAPE_WIDTH = 200;
/** Bodies this far apart are separate structures. */
const GAP = 8;
/** Probes also fill `MARGIN` metres around a structure, and `HEADROOM` above bare ground. */
const MARGIN = 1;
const HEADROOM = 2;
/** Doorways, bends and the open air take probes besides. */
const ALLOWANCE = 1.25;

/** Splits boxes into groups that have a gap between them along an axis. */
function split(boxes: Readonly<Box>[], axis: number): Readonly<Box>[][] {
  if (boxes.length < 2) return [boxes];
  const lows = new Float64Array(boxes.length);
  const highs = new Float64Array(boxes.length);
  for (let i = 0; i < boxes.length; i++) {
    lows[i] = boxes[i][axis];
    highs[i] = boxes[i][axis + 3];
  }
  highs.sort();
  const starts = lows.sort().filter((low, i) => !i || low > highs[i - 1] + GAP);
  if (starts.length === 1) return [boxes];
  const groups = Array.from(starts, (): Readonly<Box>[] => []);
  for (const box of boxes) {
    let group = 0;
    for (let step = 1 << Math.log2(starts.length); step; step >>= 1)
      if (starts[group + step] <= box[axis]) group += step;
    groups[group].push(box);
  }
  return groups;
}

/** What a written spacing fills: the bounds, or else the box around each structure. */
export function filledRegions(bodies: Iterable<Bounded>, bounds: Readonly<Box> | null): Readonly<Box>[] {
  if (bounds) return [bounds];
  const all = Array.from(bodies, (body) => body.bounds).filter(isUsable);
  const built = all.filter((box) => !isBroad(box, box[4] - box[1] < HEADROOM ? GROUND_WIDTH : LANDSCAPE_WIDTH));
  let groups = all.length ? [built.length ? built : all] : [];
  for (const axis of [0, 2, 1]) groups = groups.flatMap((group) => split(group, axis));
  return groups.map((group) => {
    const box = group.reduce<Box>(growBox, emptyBox());
    box[4] = Math.max(box[4], box[1] + HEADROOM);
    return padded(box, MARGIN);
  });
}

/** An upper bound on the probes that a lattice of this spacing puts in the regions. It never rises with the spacing. */
function probesIn(regions: readonly Readonly<Box>[], spacing: number): number {
  let count = 0;
  for (const box of regions) {
    const along = (axis: number): number => Math.max(1, Math.ceil((box[axis + 3] - box[axis]) / spacing));
    count += along(0) * along(1) * along(2);
  }
  // A lone point in each of many small structures is no more than they would get anyway.
  return Math.ceil((count - Math.max(0, regions.length - 1)) * ALLOWANCE);
}

/**
 * Why these settings would need more than `MAX_PROBES`, or `null`. Without a spacing, a wider one is chosen instead.
 */
export function probeLimitProblem(bodies: Iterable<Bounded>, { spacing, bounds }: LayoutSettings): string | null {
  if (spacing === null) return null;
  const regions = filledRegions(bodies, bounds);
  const fits = (value: number): boolean => probesIn(regions, value) <= MAX_PROBES;
  if (fits(spacing)) return null;
  // Spacings of two digits, in order: 90 to each power of ten.
  const nth = (n: number): number => Number(`${10 + (n % 90)}e${Math.floor(n / 90) - 6}`);
  let n = 0;
  for (let step = 2 ** 14; step; step >>= 1) if (!fits(nth(n + step))) n += step;
  return (
    `A spacing of ${spacing} m would need more than the limit of ${MAX_PROBES} probes ` +
    `${bounds ? 'within these bounds' : 'in this scene'}. A spacing of ${nth(n + 1)} m would fit.`
  );
}
