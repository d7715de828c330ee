// What any of the project's servers may answer: who asks, and for which file.
import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';

export const LOOPBACK = '127.0.0.1';

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/;
/** Any other name may be a stranger's that has been pointed at this machine. */
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i;

/** Whether a request comes from this machine, and calls it by a loopback name. */
export const isLocal = ({ socket, headers }) =>
  LOOPBACK_ADDRESS.test(socket.remoteAddress) && LOOPBACK_HOST.test(headers.host ?? '');

/** A URL's path as a file's, or `null` if it is malformed. */
export function decodePath(path) {
  try {
    const decoded = decodeURIComponent(path);
    return decoded.startsWith('/') && !decoded.includes('\0') ? decoded : null;
  } catch {
    return null;
  }
}

/** `..` counts as hidden, and a backslash as the separator that it is on Windows. */
export const isHidden = (path) => /(^|[\\/])\./.test(path);

/** With links followed and Windows' short names, such as GIT~1, spelt out. `null` if there is no such file. */
export function realPath(file) {
  try {
    return realpathSync.native(file);
  } catch {
    return null;
  }
}

/** The way from a folder to where a file really is, with slashes. `null` if that is outside it, or nowhere. */
export function wayTo(folder, file) {
  const [from, to] = [folder, file].map(realPath);
  if (!from || !to) return null;
  const parts = relative(from, to).split(sep);
  // The way to another of Windows' drives is absolute.
  return parts[0] === '..' || isAbsolute(parts.join(sep)) ? null : parts.join('/');
}

/** Whether a file really is in a folder, and not hidden there. */
export const isShownIn = (folder, file) => !isHidden(wayTo(folder, file) ?? '..');

/** The real file that a URL's path names in a folder. `null` if there is none, or it is hidden or lies outside. */
export function servedFile(folder, path) {
  const decoded = decodePath(path);
  if (!decoded || isHidden(decoded)) return null;
  const file = realPath(join(folder, decoded));
  return file && isShownIn(folder, file) && statSync(file).isFile() ? file : null;
}
