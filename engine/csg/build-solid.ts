import { WorkerPool } from '../core/workers/pool.ts';
import source from './carve.worker.ts?bundle';
import type { Recipe, Solid } from './recipe.ts';

/** In milliseconds. The worker stays for the next edit, since Manifold takes longer to start than most solids to build. */
const LINGER = 5000;
/**
 * The time limit, in milliseconds, is many times what a slow machine needs. It is there because a worker's death cannot be
 * detected outside a secure context.
 */
const PATIENCE = { start: 10_000, box: 20, curved: 400 };

const MAX_PIECES = 5000;
const MAX_CURVED_PIECES = 500;

const pool = new WorkerPool<Recipe, Solid>(source, { role: 'carver', linger: LINGER, maxWorkers: 1 });

/** Follows a recipe in a worker. If that fails, a new one has a second try. */
export async function buildSolid(recipe: Recipe, signal: AbortSignal): Promise<Solid> {
  const { length } = recipe.pieces;
  const curved = recipe.pieces.filter(({ shape }) => shape.kind !== 'box').length;
  if (length > MAX_PIECES || curved > MAX_CURVED_PIECES) {
    throw new RangeError(
      `it has ${length} shapes, ${curved} of them curved; expected at most ${MAX_PIECES}, and ${MAX_CURVED_PIECES} curved`,
    );
  }
  const patience = PATIENCE.start + length * PATIENCE.box + curved * PATIENCE.curved;
  const attempt = (): Promise<Solid> => pool.run(recipe, [], signal, patience);
  return attempt().catch(attempt);
}
