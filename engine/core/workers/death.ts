/** The fault of the worker and not of its job, which is therefore worth giving to another. */
export class WorkerDeath extends Error {}

/** Tries once more if a worker dies. A job's buffers are moved, so each attempt has to make its own. */
export const withSecondTry = <T>(attempt: () => Promise<T>): Promise<T> =>
  attempt().catch((error: unknown) => (error instanceof WorkerDeath ? attempt() : Promise.reject(error)));
