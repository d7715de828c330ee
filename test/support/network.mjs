// A poor network, and a page whose waits for it are stepped by hand.
import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { collectProblems } from './page.mjs';

/** Answers `/net/NAME` as the test says, whatever the query. */
export class Network {
  /** By name: functions of the response and the request. What is not here is missing. */
  routes = {};
  /** The names asked for, in order. */
  asked = [];

  middleware = (context, next) => {
    if (!context.path.startsWith('/net/')) return next();
    const name = context.path.slice('/net/'.length);
    this.asked.push(name);
    context.respond = false;
    context.res.statusCode = 200;
    // Otherwise a browser holds the first kilobyte back, to guess the type.
    context.res.setHeader('content-type', 'application/octet-stream').setHeader('x-content-type-options', 'nosniff');
    (this.routes[name] ?? status(404))(context.res, context.req);
  };

  count(name) {
    return this.asked.filter((each) => each === name).length;
  }
}

export const status = (code, headers) => (response) => response.writeHead(code, headers).end();

export const silence = () => {};

/** In ranges. Nothing from `stallAt` on is ever sent. */
export const file =
  (bytes, stallAt = Infinity) =>
  (response, { headers }) => {
    const range = /bytes=(\d+)-/.exec(headers.range ?? '');
    const from = Number(range?.[1] ?? 0);
    response.writeHead(range ? 206 : 200, {
      'content-length': bytes.length - from,
      'accept-ranges': 'bytes',
      'cache-control': 'no-store',
      ...(range && { 'content-range': `bytes ${from}-${bytes.length - 1}/${bytes.length}` }),
    });
    response.write(bytes.subarray(from, stallAt));
    if (stallAt >= bytes.length) response.end();
  };

export async function eventually(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1000, `Never true: ${condition}`);
    await pause(20);
  }
}

/** Runs in the page. Timers that repeat each second fire only by `passSeconds`. */
function stepSeconds() {
  const { setInterval, clearInterval } = window;
  const timers = new Set();
  window.setInterval = (work, period) => {
    if (period !== 1000) return setInterval(work, period);
    const timer = { work };
    timers.add(timer);
    return timer;
  };
  window.clearInterval = (timer) => timers.delete(timer) || clearInterval(timer);
  window.passSeconds = (seconds) => {
    while (seconds--) for (const { work } of [...timers]) work();
  };
}

/**
 * Runs `body({ page, run })` in a fresh page that has the kit, the helpers of live-sound.js, `passSeconds`, and the
 * messages of its `meep-error` events in `errors`. What `run` does there is no gesture.
 */
export async function inFreshPage({ browser, origin }, body, prepare = () => {}) {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    const problems = collectProblems(page);
    await page.goto(`${origin}/test/support/blank.html`);
    const session = await page.createCDPSession();
    const run = async (work, ...values) => {
      const expression = `(${work})(...${JSON.stringify(values)})`;
      const options = { expression, awaitPromise: true, returnByValue: true, userGesture: false };
      const { result, exceptionDetails } = await session.send('Runtime.evaluate', options);
      if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
      return result.value;
    };
    await run(stepSeconds);
    await run(prepare);
    await run(async () => {
      window.errors = [];
      document.addEventListener('meep-error', ({ message }) => window.errors.push(message));
      Object.assign(window, await import('/dist/cdn/meep-elements.js'), await import('/test/support/live-sound.js'));
    });
    await body({ page, run, context });
    assert.deepEqual(
      problems.filter((problem) => problem.startsWith('uncaught')),
      [],
    );
  } finally {
    await context.close();
  }
}

/** A WAV file of 16-bit samples, with a sine of amplitude 0.25 for each channel that has a frequency. */
export function toneFile(frequencies, seconds, rate = 8000) {
  const { length } = frequencies;
  const samples = Int16Array.from(
    { length: seconds * rate * length },
    (_, i) => 8192 * Math.sin((2 * Math.PI * frequencies[i % length] * Math.floor(i / length)) / rate),
  );
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const size = samples.byteLength;
  const words = {
    4: size + 36,
    16: 16,
    20: 1 + (length << 16),
    24: rate,
    28: 2 * length * rate,
    32: 2 * length + (16 << 16),
    40: size,
  };
  for (const [offset, value] of Object.entries(words)) header.writeUInt32LE(value, Number(offset));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}
