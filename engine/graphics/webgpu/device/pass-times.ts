export interface TimedPass {
  readonly name: string;
  /** In nanoseconds. */
  readonly begin: bigint;
  readonly end: bigint;
}

const compare = (a: bigint, b: bigint): number => Number(a - b);

/**
 * Milliseconds by name, which add up to the time that the GPU was busy. A tiled GPU begins a pass while those before it
 * still run, even those of an earlier frame, which ended at `earlierEnd`. So each moment counts only for the pass that
 * is the next to end.
 */
export function passTimes(passes: readonly TimedPass[], earlierEnd: bigint): Record<string, number> {
  const totals = Object.fromEntries(passes.map(({ name }) => [name, 0]));
  // A driver may leave a timestamp unwritten, or write a pair out of order.
  const sound = passes.filter(({ begin, end }) => begin && end > begin).sort((a, b) => compare(a.end, b.end));
  const moments = sound.flatMap(({ begin, end }) => [begin, end]).sort(compare);
  let from = sound.length && earlierEnd <= sound[0].end ? earlierEnd : 0n;
  for (const to of moments) {
    if (to <= from) continue;
    const pass = sound.find(({ begin, end }) => begin <= from && end >= to);
    if (pass) totals[pass.name] += Number(to - from) / 1e6;
    from = to;
  }
  return totals;
}
