import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from './paths.mjs';

const tsconfigRaw = readFileSync(join(ROOT, 'tsconfig.json'), 'utf8');

/** Strips types without checking them; `npm run typecheck` does that. */
export const stripTypes = (source, sourcefile, sourcemap) =>
  transform(source, { loader: 'ts', target: 'es2022', tsconfigRaw, sourcefile, sourcemap });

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
export async function withDirectDecorators(source, fileName) {
  const { default: ts } = await import('typescript');
  const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(tsconfigRaw).compilerOptions, ROOT);
  const { outputText, sourceMapText } = ts.transpileModule(source, {
    fileName,
    compilerOptions: { ...options, noEmitHelpers: true, sourceMap: true },
    transformers: { after: [directDecorators(ts)] },
  });
  return { code: outputText, map: sourceMapText };
}
