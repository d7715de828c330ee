import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { CACHE, ROOT } from './paths.mjs';

// No runtime: kernels work on memory that their callers lay out.
const FLAGS = '-O3 --enable simd --runtime stub --noAssert --use abort= --uncheckedBehavior always'.split(' ');

/** A source file and all that it imports. */
function sourcesOf(file, found = new Set()) {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/^(?:import|.*\bfrom) '(\.[^']*)';/gm)) {
    sourcesOf(join(dirname(file), `${path}.ts`), found);
  }
  return found;
}

/** Compiles an AssemblyScript entry. The result is cached by content. */
export async function compileAssembly(entry) {
  const hash = createHash('sha256').update(FLAGS.join() + relative(ROOT, entry));
  for (const file of sourcesOf(entry)) hash.update(readFileSync(file));
  const cached = join(CACHE, `${hash.digest('hex').slice(0, 24)}.wasm`);
  if (existsSync(cached)) return readFileSync(cached);

  const { default: asc } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await asc.main([relative(ROOT, entry), '--baseDir', ROOT, '-o', 'out.wasm', ...FLAGS], {
    writeFile: (_, contents) => void (binary = Buffer.from(contents)),
  });
  if (error) throw new Error(`${relative(ROOT, entry)} does not compile:\n${stderr}`);
  mkdirSync(CACHE, { recursive: true });
  // Another process may be reading the cache.
  writeFileSync(`${cached}.${process.pid}`, binary);
  renameSync(`${cached}.${process.pid}`, cached);
  return binary;
}
