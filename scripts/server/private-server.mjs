// Keeps @web/dev-server, which the test runner also uses, to this machine and to the visible files of one folder.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { DevServer } from '@web/dev-server-core';
import { decodePath, isHidden, isLocal, isShownIn, LOOPBACK, realPath } from './served-files.mjs';

/** The library's own routes past its root: to any folder above it, and to any file by its whole path. */
const ABOVE_ROOT = /^\/__wds-outside-root__\/(\d{1,2})(\/.*)$/s;
const WHOLE_PATH = /^\/__web-test-runner__\/test-framework(\/.*)$/s;

// Given 127.0.0.1 or localhost, the library listens on every interface, and no option or hook comes before that.
const { start } = DevServer.prototype;
DevServer.prototype.start = function () {
  const { server } = this;
  const listen = server.listen.bind(server);
  server.listen = (options, listening) => listen({ ...options, host: LOOPBACK }, listening);
  // A web socket passes by the middleware, and a page of any site may open one.
  server.prependListener('upgrade', (request, socket) => {
    const { host, origin = `http://${host}` } = request.headers;
    if (!isLocal(request) || origin !== `http://${host}`) socket.destroy();
  });
  return start.call(this);
};

function mayServe(root, path) {
  const decoded = decodePath(path);
  if (!decoded) return false;
  // The packages may be a link to a folder elsewhere.
  const isPackage = (file) => isShownIn(join(root, 'node_modules'), file);
  const [, whole] = WHOLE_PATH.exec(decoded) ?? [];
  // The test runner decodes this one less fully.
  if (whole) return decodeURI(path) === decoded && isPackage(whole.replace(/^\/(?=[a-z]:)/i, ''));
  if (isHidden(decoded)) return false;
  const [, depth, rest] = ABOVE_ROOT.exec(decoded) ?? [];
  if (rest) return isPackage(resolve(root, '../'.repeat(depth), `.${rest}`));
  if (decoded.startsWith('/__wds-outside-root__')) return false;
  // A path that names no file is left to the plugins, which make modules.
  return [join(root, decoded), join(root, decoded, 'index.html')].every(
    (file) => !realPath(file) || isShownIn(root, file) || isPackage(file),
  );
}

const guard = (root) => (context, next) => {
  if (!isLocal(context.req)) context.status = 403;
  else if (!context.url.startsWith('/') || !mayServe(root, context.path)) context.status = 404;
  else return next();
};

/** A port that is free on loopback: any, or else the first from `wanted`. */
export async function freePort(wanted = 0) {
  const probe = createServer();
  try {
    await once(probe.listen(wanted, LOOPBACK), 'listening');
  } catch (error) {
    // Windows reserves some ranges of ports, and answers EACCES for them.
    if (wanted && ['EADDRINUSE', 'EACCES'].includes(error.code)) return freePort(wanted + 1);
    throw error;
  }
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A server's options, made private. They have a port, since the library would try every interface to find one. */
export const keptPrivate = async (options) => ({
  ...options,
  hostname: LOOPBACK,
  port: await freePort(options.port),
  middleware: [guard(options.rootDir), ...(options.middleware ?? [])],
});
