// Keeps Storybook's development server to this machine, and to the project's visible files.
import { join } from 'node:path';
import { ROOT } from '../scripts/tooling/paths.mjs';
import { decodePath, isHidden, isLocal, isShownIn, realPath } from '../scripts/server/served-files.mjs';

/** Those in hidden folders are its own settings, and the packages that Vite has bundled for it. */
const FOLDERS = ['.', 'node_modules', '.storybook', 'node_modules/.cache/storybook'].map((name) => join(ROOT, name));

/** Vite names a file by its whole path in these, and so does scripts/tooling/rollup-plugin.mjs. */
const WHOLE_PATH = /^\/@fs(\/.*)$|inline:\w+:(.*)\.js$|^\/@id\/(\/.*|[a-z]:.*)$/is;

function mayServe(url) {
  const path = decodePath(url.replace(/[?#].*/s, ''));
  // Vite would decode it again.
  if (!path || /%[\da-f]{2}/i.test(path)) return false;
  const whole = WHOLE_PATH.exec(path)?.slice(1).find(Boolean);
  const file = whole?.replace(/^\/+(?=[a-z]:)/i, '') ?? join(ROOT, path);
  return realPath(file) ? FOLDERS.some((folder) => isShownIn(folder, file)) : !whole && !isHidden(path);
}

export default (router) =>
  router.use((request, response, next) => {
    if (!isLocal(request)) response.writeHead(403).end();
    else if (!mayServe(request.originalUrl ?? request.url)) response.writeHead(404).end();
    else next();
  });
