// For the tests of the project's own servers.
import { request } from 'node:http';
import { connect } from 'node:net';

/** Resolves to the status, or to 0 if the connection is dropped. `fetch` would tidy the path and hide `Host`. */
export const statusOf = (origin, path, headers = {}) =>
  new Promise((resolve) => {
    request(origin, { path, headers, agent: false }, (response) => resolve(response.resume().statusCode))
      .on('upgrade', (response, socket) => resolve(socket.destroy() && response.statusCode))
      .on('error', () => resolve(0))
      .end();
  });

/** Those of three loopback addresses at which a server's port answers. One on every interface would have them all. */
export async function addressesOf(origin) {
  const reach = (host) =>
    new Promise((resolve) => {
      const end = (found) => resolve(socket.destroy() && found);
      // macOS does not refuse 127.0.0.2, but never answers.
      const socket = connect({ host, port: new URL(origin).port, timeout: 1000 }, () => end(host));
      socket.on('error', () => end([])).on('timeout', () => end([]));
    });
  return (await Promise.all(['127.0.0.1', '127.0.0.2', '::1'].map(reach))).flat();
}

/** Resolves to the first origin that a process prints. */
export const printedOrigin = (child) =>
  new Promise((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (chunk) => {
      const [origin] = /http:\/\/[\w.]+:\d+(?=\D)/.exec((printed += chunk)) ?? [];
      if (origin) resolve(origin);
    });
    child.on('exit', () => reject(new Error(`It ended, having printed: ${printed}`)));
  });
