// Fetches the chunks of the plain scripts. Only the build imports this: see scripts/tooling/lazy-chunks.mjs.
import { inTime } from './in-time.ts';

/** A lazy chunk of the plain scripts. Importing it runs none of its code. */
interface Chunk {
  /** The other lazy chunks that it imports. */
  needs: string[];
  /** Takes their exports, and returns its own. */
  run(...imported: object[]): object;
}

const attempts = new Map<string, number>();
const arrived = new Map<string, Chunk>();
const modules = new Map<string, Promise<object>>();

/** The exports of a chunk that lies beside this one. Its code runs once, however many attempts it takes to fetch. */
export function loadChunk(name: string): Promise<object> {
  const loading = modules.get(name) ?? start(name);
  modules.set(name, loading);
  return loading;
}

async function start(name: string): Promise<object> {
  const chunk = arrived.get(name) ?? inTime(download(name));
  try {
    const { needs, run } = await chunk;
    const imported = needs.map(loadChunk);
    // Or a second attempt could join a download that is about to fail.
    await Promise.allSettled(imported);
    return run(...(await Promise.all(imported)));
  } catch (error) {
    modules.delete(name);
    throw error;
  }
}

/**
 * A second `import()` of a URL waits for the first, stalled or not, and in browsers from before late 2026 it repeats the
 * first's failure. So each attempt has a URL of its own.
 */
async function download(name: string): Promise<Chunk> {
  const attempt = attempts.get(name) ?? 0;
  attempts.set(name, attempt + 1);
  const chunk: Chunk = await import(`./${name}${attempt ? `?retry=${attempt}` : ''}`);
  // Even one that comes too late serves the next to ask.
  arrived.set(name, chunk);
  return chunk;
}
