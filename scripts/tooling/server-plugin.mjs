import { createReadStream, readFileSync, statSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { servedFile } from '../server/served-files.mjs';
import { bundle, inlineModule, parseInlineImport } from './inline.mjs';
import { ENTRY_POINTS, ROOT, STYLE_SHEETS, TAG_ENTRY_POINTS } from './paths.mjs';
import { stripTypes } from './typescript.mjs';

/** Packages of hundreds of modules, which load far sooner as one. */
const PREBUNDLED = ['standardized-audio-context'];

/** Serves the project's source to a browser, for the demo, the tests and the benchmarks. */
export function projectSource() {
  const prebundled = new Map();
  const inlined = new Map();
  return {
    name: 'project-source',
    resolveMimeType: ({ path }) => (path.endsWith('.ts') ? 'js' : undefined),
    resolveImport({ source, context }) {
      if (PREBUNDLED.includes(source)) return `/__package__/${source}.js`;
      const found = parseInlineImport(source, join(ROOT, decodeURIComponent(context.path)));
      if (!found) return undefined;
      const url = encodeURI(`/__inline__/${found.kind}/${relative(ROOT, found.path).replaceAll(sep, '/')}.js`);
      inlined.set(url, found);
      return url;
    },
    async serve({ path }) {
      if (inlined.has(path)) return inlineModule(inlined.get(path), false);
      const name = PREBUNDLED.find((name) => path === `/__package__/${name}.js`);
      if (name) {
        if (!prebundled.has(name)) prebundled.set(name, bundle(name, { format: 'esm' }));
        return prebundled.get(name);
      }
      // Pages name the built files, as a user's would, and get the live source.
      const sheet = STYLE_SHEETS.find((name) => path === `/dist/cdn/${name}`);
      if (sheet) return readFileSync(join(ROOT, 'styles', sheet), 'utf8');
      const entry = Object.keys(ENTRY_POINTS).find((name) => path === `/dist/cdn/${name}.js`);
      return entry && `export * from '/${ENTRY_POINTS[entry]}';`;
    },
    async transform({ path, body }) {
      return path.endsWith('.ts') ? (await stripTypes(body, path, 'inline')).code : undefined;
    },
    transformCacheKey: ({ path }) => (inlined.has(path) ? String(Date.now()) : undefined),
  };
}

/** Middleware that serves a folder, byte for byte, under a path such as `/__models__/`. */
export const serveFolder = (prefix, folder) => (context, next) => {
  const file = folder && context.path.startsWith(prefix) && servedFile(folder, context.path.slice(prefix.length - 1));
  if (!file) return next();
  context.type = extname(file);
  context.body = createReadStream(file);
  context.length = statSync(file).size;
};

const REFUSING_DEFINE = `export * from './define.ts?itself';
export function define(name) {
  throw new Error('<' + name + '> was imported from the source, and this run is of the built files.');
}`;

/**
 * Middleware that serves the built files in place of the tags' entries. Tests may still import other source, to work
 * out their answers with, but none that defines a tag.
 */
export function builtTags() {
  const scripts = new Map([
    ...Object.entries(TAG_ENTRY_POINTS).map(([name, file]) => [`/${file}`, `export * from '/dist/cdn/${name}.js';`]),
    ['/elements/base/define.ts', REFUSING_DEFINE],
  ]);
  const serveBuilt = serveFolder('/dist/cdn/', join(ROOT, 'dist/cdn'));
  return (context, next) => {
    const { path, url } = context;
    if (scripts.has(url)) return void Object.assign(context, { type: 'js', body: scripts.get(url) });
    // The engine has no plain script.
    if (!path.startsWith('/dist/cdn/') || path === '/dist/cdn/engine.js') return next();
    context.set('cache-control', 'max-age=3600');
    return serveBuilt(context, () => {});
  };
}

/**
 * Middleware that makes each script once, or takes it from the test runner's server, and lets the browser keep it,
 * and its compiled code, from page to page.
 */
function keepScripts(maker = process.env.MEEP_TEST_ORIGIN) {
  const kept = new Map();
  return async (context, next) => {
    if (!/\.(ts|m?js)$/.test(context.path)) return next();
    if (kept.has(context.url)) {
      Object.assign(context, { type: 'js', body: kept.get(context.url) });
    } else {
      const made = maker && (await fetch(maker + context.url));
      if (made) Object.assign(context, { status: made.status, type: 'js', body: await made.text() });
      else await next();
      if (context.status !== 200 || typeof context.body !== 'string') return;
      kept.set(context.url, context.body);
    }
    context.set('cache-control', 'max-age=3600');
  };
}

/** A browser asks for an icon by itself, and a 404 would be the first line in a new page's console. */
const noIcon = (context, next) => (context.path === '/favicon.ico' ? void (context.status = 204) : next());

/** Only a `live` server follows edits to the source. */
export const serverOptions = ({ live = false } = {}) => ({
  rootDir: ROOT,
  hostname: '127.0.0.1',
  disableFileWatcher: !live,
  nodeResolve: { exportConditions: ['browser', 'production'], browser: true },
  plugins: [projectSource()],
  middleware: [
    noIcon,
    serveFolder('/__models__/', process.env.MEEP_MODELS),
    serveFolder('/__built__/', join(ROOT, 'dist/cdn')),
    ...(process.env.MEEP_SERVE_BUILT ? [builtTags()] : []),
    ...(live ? [] : [keepScripts()]),
  ],
});
