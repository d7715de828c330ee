// A worker that is killed fires no event, but its locks are let go. So it holds one, for which the page waits.

/** A worker's first message. It has no lock outside a secure context. */
export interface Greeting {
  readonly lock: string | null;
}

/** The worker's side. */
export function greet(): void {
  const post = (greeting: Greeting): void => self.postMessage(greeting);
  Promise.resolve()
    .then(() => {
      const lock = `meep ${crypto.randomUUID()}`;
      return navigator.locks.request(lock, () => new Promise(() => post({ lock })));
    })
    .catch(() => post({ lock: null }));
}

/** Calls back once the worker that sent the greeting has ended, by whatever hand. */
export function whenGone({ lock }: Greeting, callback: () => void): void {
  if (lock) navigator.locks.request(lock, callback).catch(() => {});
}
