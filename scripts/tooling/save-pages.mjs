// The server's side of the inspector's Save. The page's side is elements/inspector/save/page-file.ts.
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync, renameSync, rmSync, statSync, writeFileSync, chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CENSUS_PATH, censusScript, withCensus } from '../server/early-census.mjs';
import { isLocal, servedFile, wayTo } from '../server/served-files.mjs';

const SOURCE_PREFIX = '/__source__/';
const LARGEST_PAGE = 32 * 2 ** 20;

const versionOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** The real file of a page that is in the folder, and not among its packages or its hidden files. */
function pageAt(folder, path) {
  const file = servedFile(folder, path.replace(/\/$/, '/index.html'));
  return file && /\.html?$/i.test(file) && !wayTo(folder, file).split('/').includes('node_modules') ? file : null;
}

function isOwnPage({ req, method, headers: { host = '', origin, 'sec-fetch-site': site = 'same-origin' } }) {
  const sameOrigin = origin ? origin === `http://${host}` : method === 'GET';
  return isLocal(req) && sameOrigin && site === 'same-origin';
}

/** Windows replaces no file that is open, and virus scanners open each new one for a moment. It must not await. */
function renameWhenFree(from, to) {
  for (let tries = 1; ; tries++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (tries === 20 || !['EPERM', 'EBUSY'].includes(error.code)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    }
  }
}

/** A reader finds the old file or the new one, and never a part of either. */
function replace(file, bytes) {
  const draft = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, bytes, { flag: 'wx', flush: true });
    chmodSync(draft, statSync(file).mode);
    renameWhenFree(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

async function serveSource(context, folder) {
  const answer = (status, body) => void Object.assign(context, { status, type: 'text/plain', body });
  if (!isOwnPage(context))
    return answer(403, 'only a page from this server, on this machine, may read or save a source');
  const file = pageAt(folder, context.path.slice(SOURCE_PREFIX.length - 1));
  if (!file) return answer(404, 'it is no page in the served folder');
  context.set('cache-control', 'no-store');
  if (context.method === 'GET') {
    const source = readFileSync(file);
    context.set('etag', `"${versionOf(source)}"`);
    return answer(200, source);
  }
  if (context.method !== 'PUT') return answer(405, 'a source can only be read and saved');
  if (!(context.request.length <= LARGEST_PAGE))
    return answer(413, 'a page may have up to 32 MiB, and must state its length');
  const bytes = Buffer.concat(await context.req.toArray());
  try {
    // Nothing is awaited between this check and the write, so two saves cannot both pass it.
    if (context.get('if-match') !== `"${versionOf(readFileSync(file))}"`) return answer(412, 'the file has changed');
    replace(file, bytes);
  } catch (error) {
    return answer(500, `the file could not be written (${error.code})`);
  }
  context.set('etag', `"${versionOf(bytes)}"`);
  answer(200, 'saved');
}

/** Middleware that tells each page of a folder which version of its file it is, and lets it save over that version. */
export const savePages = (folder) => async (context, next) => {
  if (context.path.startsWith(SOURCE_PREFIX)) return serveSource(context, folder);
  if (context.path === CENSUS_PATH) return void Object.assign(context, { type: 'js', body: await censusScript() });
  const file = /(\/|\.html?)$/i.test(context.path) && pageAt(folder, context.path);
  // Before the page is read: should the file change in between, a save is then refused.
  const version = file && versionOf(readFileSync(file));
  await next();
  if (!version) return;
  // Only a page that is being opened, so that a script that fetches one gets it as it is.
  if (context.status === 200 && /^(document|iframe)$/.test(context.get('sec-fetch-dest'))) {
    const { body } = context;
    context.body = withCensus(body.pipe ? Buffer.concat(await body.toArray()) : Buffer.from(body));
  }
  context.set('server-timing', `meep-source;desc="${version}"`);
  context.set('cache-control', 'no-store');
};
