// Pages on a plain server, beside the built files.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT } from '../../scripts/tooling/paths.mjs';
import { imposeWebKitRule } from '../support/page.mjs';
import { serveStatic } from './static-server.mjs';

const SOURCES = ['elements', 'engine', 'styles', 'scripts'];
/** The last step of the build writes it. */
const LAST_BUILT = 'dist/types/elements/index.d.ts';

export const KIT = '<script type="module" src="/dist/cdn/meep-elements.js"></script>';

const changedAt = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Builds the package, unless `MEEP_BUILT` is set or no source has changed since the last build. */
export function build() {
  if (process.env.MEEP_BUILT) return;
  const within = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const inputs = ['package.json', 'package-lock.json', 'rollup.config.mjs', ...SOURCES.flatMap(within)];
  if (inputs.some((path) => changedAt(path) >= changedAt(LAST_BUILT)))
    execSync('npm run build', { cwd: ROOT, stdio: ['ignore', 'ignore', 'pipe'] });
}

/** The paths of the modules in a plain script, which is given by its path within dist/cdn. */
export const sourcesOf = (path) => JSON.parse(readFileSync(join(ROOT, 'dist/cdn', `${path}.map`), 'utf8')).sources;

/** A chunk's name. One that has only a number is called after its last module, if it has more than shaders. */
export function nameOfChunk(path) {
  const last = /\/s\d*\.js$/.test(path) && sourcesOf(path).at(-1);
  return last ? basename(last).replace(/\.ts$/, '.js') : basename(path);
}

/** Runs in the page, before its scripts. The lists that it fills hold only what the page's own code could hear. */
function listen() {
  Object.assign(window, { errors: [], warnings: [], uncaught: [] });
  addEventListener('meep-error', ({ message }) => window.errors.push(message));
  addEventListener('meep-warning', ({ message }) => window.warnings.push(message));
  addEventListener('error', ({ message }) => window.uncaught.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.uncaught.push(`rejected: ${reason?.message}`));
}

/** Opens `markup` at `path` of a server of the project's files, in a small window that lasts until the test ends. */
export async function openSite(t, browser, markup, { path = '/page.html', headers = {}, intercept } = {}) {
  const origin = await serveStatic(t, ROOT, {}, (request, response) => {
    if (request.url !== path) return intercept?.(request, response);
    return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(markup);
  });
  // A page in the background gets no frames.
  const page = await browser.newPage({ type: 'window' });
  t.after(() => page.close().catch(() => {}));
  await imposeWebKitRule(page);
  await page.evaluateOnNewDocument(listen);
  await page.setViewport({ width: 96, height: 72 });
  await page.goto(origin + path);
  return page;
}

/** Takes what the page has heard since this was last called. */
export const takeProblems = (page) =>
  page.evaluate(() =>
    Object.fromEntries(['errors', 'warnings', 'uncaught'].map((list) => [list, window[list].splice(0)])),
  );

export const NO_PROBLEMS = { errors: [], warnings: [], uncaught: [] };
