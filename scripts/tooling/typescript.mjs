import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from './paths.mjs';

const tsconfigRaw = readFileSync(join(ROOT, 'tsconfig.json'), 'utf8');

/** Strips types without checking them; `npm run typecheck` does that. */
export const stripTypes = (source, sourcefile, sourcemap) =>
  transform(source, { loader: 'ts', target: 'es2022', tsconfigRaw, sourcefile, sourcemap });

/** Strips types with TypeScript's own compiler, which is slower, but can import its helpers from tslib. */
export async function withSharedHelpers(source, fileName) {
  const { default: ts } = await import('typescript');
  const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(tsconfigRaw).compilerOptions, ROOT);
  const compilerOptions = { ...options, importHelpers: true, sourceMap: true };
  const { outputText, sourceMapText } = ts.transpileModule(source, { fileName, compilerOptions });
  return { code: outputText, map: sourceMapText };
}
