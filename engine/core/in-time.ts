// The build wraps each `import()` in this: see scripts/tooling/lazy-chunks.mjs.

/** `import()` shows no progress, so this is for the whole download. */
const PATIENCE_SECONDS = 30;

/** Gives up on a download that has stalled. A failure is no `TypeError`, which callers take for a fault in a file. */
export function inTime<T>(download: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = new Error(`its code did not arrive within ${PATIENCE_SECONDS} s`);
    const timer = setTimeout(reject, PATIENCE_SECONDS * 1000, late);
    const fail = (cause: Error): void => reject(new Error(`its code did not load (${cause.message})`, { cause }));
    download.then(resolve, fail).finally(() => clearTimeout(timer));
  });
}
