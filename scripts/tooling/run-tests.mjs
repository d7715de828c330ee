// What the test commands share.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ROOT } from './paths.mjs';

export const IN_BROWSER = ['node_modules/@web/test-runner/dist/bin.js'];

/** Either runner's report of a failure: a marked line, its file's name if that is the line before, and what is indented. */
const FAILURE = /^(?:.*\.m?js(?::|:\d+:\d+)\s*\n)?.*[❌✖] .*(?:\n+ {2,}\S.*)*/gm;

/** The last lines of an output that has no such report. */
const LAST_LINES = 20;

const failures = [];

/** Resolves to whether it passed. Output that is `held` is printed at the end, so that it does not mix with another's. */
export async function runFiles(runner, files, env, held = false) {
  if (!files.length) return true;
  const child = spawn(process.execPath, [...runner, ...files], { cwd: ROOT, env });
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => chunks.push(chunk));
    if (!held) stream.pipe(process.stdout);
  }
  const [status] = await once(child, 'close');
  const output = Buffer.concat(chunks).toString();
  if (held) process.stdout.write(output);
  if (status !== 0) failures.push(...failuresIn(output));
  return status === 0;
}

function failuresIn(output) {
  const text = stripVTControlCharacters(output);
  // Node lists its failures again, with their causes.
  return text.split('failing tests:').at(-1).match(FAILURE) ?? [text.split('\n').slice(-LAST_LINES).join('\n')];
}

/** Sets the exit code, and repeats what failed: other runs have printed over it, and a log may keep only its end. */
export async function finish(results) {
  if ((await Promise.all(results)).every(Boolean)) return;
  console.log(`\nWhat failed:\n\n${failures.join('\n\n')}`);
  process.exitCode = 1;
}

/** Paths from the root, with slashes. A folder stands for the files in it that match. */
export const testFiles = (paths, pattern) =>
  paths
    .map((path) => resolve(ROOT, path))
    .flatMap((path) =>
      statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? readdirSync(path, { recursive: true })
            .filter((name) => pattern.test(name))
            .map((name) => join(path, name))
            .sort()
        : path,
    )
    .map((path) => relative(ROOT, path).replaceAll(sep, '/'));

/** The files in groups, each with its environment. Under `MEEP_BUILT`, the tags' tests get the built files. */
export function byServer(files, env) {
  const onBuilt = (file) => env.MEEP_BUILT && /^test\/(elements|webkit)\//.test(file);
  if (files.some(onBuilt) && !existsSync(join(ROOT, 'dist/cdn/meep-elements.js')))
    throw new Error('MEEP_BUILT is set, but nothing is built. Run `npm run build` first.');
  return [
    [files.filter((file) => !onBuilt(file)), env],
    [files.filter(onBuilt), { ...env, MEEP_SERVE_BUILT: '1' }],
  ].filter(([group]) => group.length);
}

/** No test is skipped once `MEEP_MODELS` is set, so a wrong folder is refused before any runs. */
export function checkModels(folder) {
  if (!folder) return console.log('MEEP_MODELS is not set, so the tests that read public glTF models are skipped.');
  const isFolder = statSync(resolve(ROOT, folder), { throwIfNoEntry: false })?.isDirectory();
  if (isFolder && readdirSync(resolve(ROOT, folder), { recursive: true }).some((name) => /\.gl(b|tf)$/.test(name)))
    return;
  throw new Error(`MEEP_MODELS is "${folder}", which holds no glTF file.`);
}
