// An empty project, outside the repository, that installs the package as a user would.
import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/tooling/paths.mjs';

// `npm run` describes this repository in these, and the other project's npm would believe it.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|command|config_local_prefix)/.test(name)),
);

/** Resolves to what it printed. A failure has that in its message. */
export async function run(command, args, cwd) {
  const shell = process.platform === 'win32' && command === 'npm';
  try {
    return (await promisify(execFile)(command, args, { cwd, env, shell, maxBuffer: 2 ** 26 })).stdout;
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** A folder that is removed when the test ends. */
export function scratchFolder(test) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'meep-')));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Packs what was last built, and returns the file and the paths in it. */
export async function pack(folder) {
  const [{ filename, files }] = JSON.parse(
    await run('npm', ['pack', '--ignore-scripts', '--json', '--pack-destination', folder], ROOT),
  );
  return { tarball: join(folder, filename), files: files.map(({ path }) => path) };
}

/** Returns the folder of the installed package. */
export async function install(project, source) {
  writeFileSync(join(project, 'package.json'), JSON.stringify({ name: 'empty', private: true, type: 'module' }));
  await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], project);
  return join(project, 'node_modules/meep-elements');
}
