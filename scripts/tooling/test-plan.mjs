// Says which test files share a page, and which run side by side.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './paths.mjs';

/** The mark in the title of a browser test that takes several seconds, as a pattern. The second suite runs those. */
export const SLOW = String.raw`\[slow\]`;

/** Whether a file has any slow test. In Node, a whole file is slow or is not. */
export const isSlow = (name) => name.endsWith('.slow.mjs') || RegExp(SLOW).test(readFileSync(join(ROOT, name), 'utf8'));

/** `.js` tests run inside the browser. `.mjs` tests run in Node, and drive whole pages or the tooling. */
const inBrowser = (name) => name.endsWith('.js');
/** These change the page for good, or need one that has loaded nothing yet. */
export const isAlone = (name) => !inBrowser(name) || name.includes('.alone.');
/** These spend their time waiting, so they run beside the rest. */
const isIdle = (name) => /\.idle\.\w+\.mjs$/.test(name);
/** These listen to sound in real time, which a busy machine would break up. */
const isLive = (name) => /\blive\.(test|slow)\.mjs$/.test(name);
/** These use most of the shaders, whose compiling is much of the time on a software adapter. */
const isGraphics = (name) => /^test\/(engine\/(graphics|animation)|elements\/(light|scene))\//.test(name);

/** Fewer files than this each get a page, so that a failure can be looked at by itself. */
const MANY_FILES = 8;

/**
 * Stages run one after another, the lanes of a stage side by side, and the jobs of a lane in turn. A job has `files`,
 * and `where` they run: in `node`, in `pages` of their own or in one `shared` page.
 */
export function planTests(files, sideBySide) {
  const job = (where, ...tests) => ({ where, files: files.filter((name) => tests.every((test) => test(name))) });
  const not = (test) => (name) => !test(name);
  const shares = (name) => files.length >= MANY_FILES && !isAlone(name);
  const graphics = job('shared', shares, isGraphics);
  const others = job('shared', shares, not(isGraphics));
  const alone = job('pages', inBrowser, not(shares));
  const pages = job('node', not(inBrowser), not(isIdle), not(isLive));
  const idle = job('node', isIdle);
  const live = { ...job('node', isLive), concurrency: sideBySide ? 3 : 1 };
  const beside = files.some(shares) ? [[graphics], [others], [pages, alone]] : [[], [alone], [pages]];
  const lanes = sideBySide ? beside : [[graphics, others, alone, pages]];
  return [[...lanes, [idle]], [[live]]];
}
