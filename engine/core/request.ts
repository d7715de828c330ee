import { messageOf } from './errors.ts';
import { PolicyError, underPolicy } from './policy.ts';
import { STALLED, StallWatch } from './stall-watch.ts';

/**
 * A response that nobody reads yet keeps its connection, and a browser opens six to a host. The rest stay free for the
 * code that will read them.
 */
const MOST_EARLY_REQUESTS = 4;

/** A request that has been sent. Its reader tells `watch` of what arrives, and ends it. */
export interface SentRequest {
  /** Its errors give the cause alone. */
  readonly response: Promise<Response>;
  readonly stop: AbortController;
  readonly watch: StallWatch;
}

/** Requests that were sent ahead of the code that reads them, by URL. */
const early = new Map<string, SentRequest>();

/** URLs whose last answer was an error, which the browser may have cached. */
const refused = new Set<string>();

/** Asks for a file, or takes over the early request for it. */
export function request(url: string): SentRequest {
  const sent = early.get(url);
  if (sent && early.delete(url)) return sent;
  const stop = new AbortController();
  const watch = new StallWatch(url, () => stop.abort(new Error(STALLED)));
  return { response: send(url, stop.signal), stop, watch };
}

/** Asks for a file now, for the next `request` of it to take over. Returns what cancels it, unless that has happened. */
export function requestEarly(url: string): () => void {
  if (early.has(url) || early.size >= MOST_EARLY_REQUESTS) return () => {};
  const sent = request(url);
  // Whoever takes it over reports a failure.
  sent.response.then(
    () => sent.watch.moved(),
    () => {},
  );
  early.set(url, sent);
  return () => {
    if (early.get(url) !== sent) return;
    early.delete(url);
    sent.stop.abort();
    sent.watch.end();
  };
}

async function send(url: string, signal: AbortSignal): Promise<Response> {
  const cache = refused.delete(url) ? 'reload' : 'default';
  const response = await underPolicy('connect-src', url, () => fetch(url, { signal, cache })).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      if (error instanceof PolicyError) throw error;
      throw new Error(`it could not be fetched (${messageOf(error)}); check the URL and, on another origin, CORS`);
    },
  );
  if (response.ok) return response;
  refused.add(url);
  throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
}
