/** A download that brings nothing for this long is given up. */
export const IDLE_SECONDS = 30;

export const STALLED = `it stalled: nothing arrived for ${IDLE_SECONDS} s`;

/** What a browser opens to one host under HTTP/1.1. Further requests wait for one of these. */
const CONNECTIONS = 6;

/** In the order that they were asked for. */
const watches = new Set<StallWatch>();
let clock: ReturnType<typeof setInterval> | undefined;

/**
 * Tells a download that has stalled from one that is slow, or that waits its turn. It counts a timer's ticks instead of
 * reading the time, so a page that was frozen or asleep gives up on nothing when it wakes.
 */
export class StallWatch {
  readonly #origin: string;
  #answered = false;
  #idle = 0;

  constructor(
    url: string,
    private readonly onStall: () => void,
    /** A media element fetches only what it needs, so its silence counts only while it is short of data. */
    private readonly isWaiting: () => boolean = () => true,
  ) {
    this.#origin =
      !/^(blob|data):/.test(url) && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).origin : '';
    if (!watches.size) clock = setInterval(() => watches.forEach((watch) => watch.#tick()), 1000);
    watches.add(this);
  }

  /** Headers or bytes have come. */
  moved(): void {
    this.#idle = 0;
    // Over HTTP/2, which only https: has, a server may send one file whole before any of the next.
    if (this.isWaiting()) this.#excuseQueue(this.#origin.startsWith('https:'));
    this.#answered = true;
  }

  end(): void {
    if (!watches.has(this)) return;
    this.#excuseQueue(false);
    watches.delete(this);
    if (!watches.size) clearInterval(clock);
  }

  /** Restarts the wait of those to its host that have no connection yet and, with `allLater`, of all asked for after it. */
  #excuseQueue(allLater: boolean): void {
    const peers = [...watches].filter((watch) => watch.#origin === this.#origin);
    let ahead = peers.filter((peer) => peer.#answered).length;
    let later = false;
    for (const peer of peers) {
      if ((!peer.#answered && ahead++ >= CONNECTIONS) || (later && allLater)) peer.#idle = 0;
      later ||= peer === this;
    }
  }

  #tick(): void {
    this.#idle = this.isWaiting() ? this.#idle + 1 : 0;
    if (this.#idle <= IDLE_SECONDS) return;
    this.end();
    this.onStall();
  }
}
