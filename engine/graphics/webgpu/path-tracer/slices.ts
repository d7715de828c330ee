/** A sample of the whole picture is this many turns, each of one pixel in every tile. */
export const TILE = 16;
export const TURNS = TILE * TILE;

/** An invocation starts its next path when one ends, which keeps it busy while its neighbours' go on. */
const PATHS_AN_INVOCATION = 16;

/** The work of one dispatch: some turns of one sample, or some whole samples. */
export interface Slice {
  readonly firstSample: number;
  readonly samples: number;
  readonly firstTurn: number;
  readonly turns: number;
  /** The invocations that share a tile. */
  readonly lanes: number;
}

/** The slice that follows `done` turns, of at most `most` and at least one. */
export function nextSlice(done: number, most: number): Slice {
  const firstTurn = done % TURNS;
  const turns = Math.max(1, Math.min(Math.floor(most), TURNS - firstTurn));
  const samples = turns === TURNS ? Math.floor(most / TURNS) : 1;
  const lanes = Math.min(turns, Math.ceil((turns * samples) / PATHS_AN_INVOCATION));
  return { firstSample: Math.floor(done / TURNS), samples, firstTurn, turns, lanes };
}
