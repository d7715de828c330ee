import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from './paths.mjs';

const tsconfigRaw = readFileSync(join(ROOT, 'tsconfig.json'), 'utf8');

/** Strips types without checking them; `npm run typecheck` does that. */
export const stripTypes = (source, sourcefile, sourcemap, options) =>
  transform(source, { loader: 'ts', target: 'es2022', tsconfigRaw, sourcefile, sourcemap, ...options });

/** Rewrites `__decorate([decorator], prototype, key, void 0)` as `decorator(prototype, key)`. */
const directDecorators = (ts) => (context) =>
  function visit(node) {
    if (!ts.isCallExpression(node) || node.expression.text !== '__decorate')
      return ts.visitEachChild(node, visit, context);
    const [{ elements }, prototype, key, descriptor] = node.arguments;
    if (elements.length > 1 || !descriptor || !ts.isVoidExpression(descriptor))
      throw new Error('The build takes decorators only on fields, and one on each.');
    return context.factory.createCallExpression(elements[0], undefined, [prototype, key]);
  };

/** Strips types with TypeScript's own compiler, which is slower, but can call a field's decorator without a helper. */
async function withDirectDecorators(source, fileName) {
  const { default: ts } = await import('typescript');
  const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(tsconfigRaw).compilerOptions, ROOT);
  const { outputText } = ts.transpileModule(source, {
    fileName,
    compilerOptions: { ...options, noEmitHelpers: true, inlineSourceMap: true, inlineSources: true },
    transformers: { after: [directDecorators(ts)] },
  });
  return outputText;
}

const DECORATOR = /^\s*@\w/m;

let renaming;

/** Strips types for the build, in which internal members get short names. */
export async function compileForBuild(source, fileName, sourcemap) {
  // It is slow to load, and only the build needs it.
  renaming ??= import('./internal-names.mjs').then(({ renamingOptions }) => renamingOptions());
  // esbuild would give each file its own copy of the helper that applies decorators.
  const plain = DECORATOR.test(source) ? await withDirectDecorators(source, fileName) : source;
  return stripTypes(plain, fileName, sourcemap, await renaming);
}
