// Drives WebKitGTK for the test runner. Puppeteer cannot, so this speaks the few words of WebDriver that it takes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const HOST = '127.0.0.1';
const START_MS = 60_000;
const SCREEN = { width: 1280, height: 1024 };
/** Of the browser's own output, which is mostly GTK's and GStreamer's advice, this much is kept for a failure. */
const KEPT_CHARACTERS = 2000;

const ENVIRONMENT = {
  GDK_BACKEND: 'x11',
  GSETTINGS_BACKEND: 'memory',
  GTK_A11Y: 'none',
  NO_AT_BRIDGE: '1',
  // The tests need no desktop, and should touch none.
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  LIBGL_ALWAYS_SOFTWARE: '1',
  // An output device that discards its samples in real time. With no sound card, a live context would never start.
  GST_PLUGIN_FEATURE_RANK: 'fakeaudiosink:MAX',
};

async function freePort() {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** One browser on a display of its own, since a window that is covered gets no frames. */
class WebKit {
  #children = [];
  #output = '';
  #folder = mkdtempSync(join(tmpdir(), 'meep-webkit-'));
  #url;

  async start({ driver, xvfb }) {
    process.once('exit', this.stop);
    const screen = `${SCREEN.width}x${SCREEN.height}x24`;
    const display = this.#spawn(xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', screen]);
    const [number] = await Promise.race([once(display.stdout, 'data'), once(display, 'close').then(() => [])]);
    if (!number) throw this.#failure('Xvfb did not start');

    const port = await freePort();
    const own = { DISPLAY: `:${Number(number)}`, XDG_DATA_HOME: this.#folder, XDG_CONFIG_HOME: this.#folder };
    const child = this.#spawn(driver, [`--host=${HOST}`, `--port=${port}`], { ...ENVIRONMENT, ...own });
    this.#url = `http://${HOST}:${port}`;
    for (const began = Date.now(); !(await fetch(`${this.#url}/status`).catch(() => null)); await pause(50)) {
      if (child.exitCode !== null || Date.now() - began > START_MS) throw this.#failure('Its driver did not start');
    }
    const { sessionId } = await this.send('session', { capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } } });
    this.#url += `/session/${sessionId}`;
    return this;
  }

  async send(command, parameters) {
    const request = { method: 'POST', body: JSON.stringify(parameters), signal: AbortSignal.timeout(START_MS) };
    const response = await fetch(`${this.#url}/${command}`, request).catch(({ message }) => {
      throw this.#failure(`"${command}" got no answer: ${message}`);
    });
    const { value } = await response.json();
    if (!response.ok) throw this.#failure(`"${command}" failed: ${value.error}, ${value.message}`);
    return value;
  }

  stop = () => {
    process.off('exit', this.stop);
    // Each leads a group, so that the browser and its helpers end with the driver.
    for (const { pid, exitCode, signalCode } of this.#children.splice(0).reverse()) {
      if (pid && exitCode === null && !signalCode) process.kill(-pid);
    }
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 3 });
  };

  #spawn(program, args, env) {
    const child = spawn(program, args, { detached: true, env: { ...process.env, ...env } });
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (this.#output = (this.#output + text).slice(-KEPT_CHARACTERS)));
    this.#children.push(child);
    return child;
  }

  #failure(what) {
    return new Error(`WebKitGTK: ${what}.\n${this.#output}`);
  }
}

/** A launcher of the test runner. `programs` has the paths of the `driver` and of `xvfb`. */
export function webKitLauncher(programs) {
  const [all, idle, busy] = [[], [], new Map()];
  const launch = () => all[all.push(new WebKit()) - 1].start(programs);
  return {
    name: 'WebKit',
    type: 'webkit',
    async startSession(id, url) {
      const browser = idle.pop() ?? (await launch());
      busy.set(id, { browser, url });
      await browser.send('url', { url });
    },
    async stopSession(id) {
      const { browser } = busy.get(id);
      busy.delete(id);
      await browser.send('url', { url: 'about:blank' });
      idle.push(browser);
      return {};
    },
    isActive: (id) => busy.has(id),
    getBrowserUrl: async (id) => busy.get(id)?.url,
    startDebugSession: () => Promise.reject(new Error('WebKit runs on a display that cannot be seen.')),
    stop: async () => all.forEach((browser) => browser.stop()),
    /** WebDriver's sources of input, each with its actions. */
    act: (id, actions) => busy.get(id).browser.send('actions', { actions }),
  };
}

/** A plugin of the test runner, by which a test in WebKit moves the real mouse and presses real keys. */
export const webKitInput = () => ({
  name: 'webkit-input',
  async executeCommand({ command, payload, session }) {
    if (command !== 'act') return undefined;
    await session.browser.act(session.id, payload);
    return true;
  },
});
