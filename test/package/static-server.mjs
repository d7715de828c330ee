import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { isLocal, servedFile } from '../../scripts/server/served-files.mjs';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/**
 * Serves a folder as it is, on a loopback port of its own, until the test ends. Resolves to its origin.
 * `intercept` returns true for a request that it has taken over.
 */
export async function serveStatic(test, folder, headers = {}, intercept) {
  const server = createServer((request, response) => {
    if (!isLocal(request)) return void response.writeHead(403).end();
    if (intercept?.(request, response)) return;
    const file = servedFile(folder, request.url.split('?')[0]);
    if (!file) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream', ...headers });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
