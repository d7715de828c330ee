import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from './paths.mjs';

const tsconfigRaw = readFileSync(join(ROOT, 'tsconfig.json'), 'utf8');

/** Strips types without checking them; `npm run typecheck` does that. */
export const stripTypes = (source, sourcefile, sourcemap) =>
  transform(source, { loader: 'ts', target: 'es2022', tsconfigRaw, sourcefile, sourcemap });
