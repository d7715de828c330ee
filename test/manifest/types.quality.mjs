// The published types, under each compiler that users have. Files here reach them by the package's own name.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, test } from 'node:test';
import { buildManifest, tagsOf } from '../../scripts/manifest/manifest.mjs';
import { CACHE, ROOT } from '../../scripts/tooling/paths.mjs';

const FOLDER = join(CACHE, 'types');
const COMPILERS = { 6: 'node_modules/typescript/bin/tsc', 7: 'node_modules/typescript-7/bin/tsc' };

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

/** Gives every attribute's property its own value, no value, its default as markup has it, and each keyword. */
function everyProperty(manifest) {
  const lines = tagsOf(manifest).flatMap(({ tagName, attributes }, i) => [
    `const tag${i} = document.createElement('${tagName}');`,
    ...attributes.flatMap(({ fieldName, keywords, default: fallback }) => {
      if (!fieldName) return [];
      const property = `tag${i}.${fieldName}`;
      const words = [...keywords, ...(fallback ? [fallback] : [])].map((word) => JSON.stringify(word));
      return [property, 'null', 'undefined', ...words].map((value) => `${property} = ${value};`);
    }),
  ]);
  assert.ok(lines.length > 1000);
  return `import 'meep-elements';\n${lines.join('\n')}\n`;
}

before(async () => {
  if (!process.env.MEEP_BUILT) {
    node(COMPILERS[6], '-p', 'tsconfig.json', '--noEmit', 'false', '--emitDeclarationOnly');
    node('scripts/describe-tags.mjs');
  }
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'properties.ts'), everyProperty(await buildManifest()));
  const project = {
    compilerOptions: {
      strict: true,
      noEmit: true,
      skipLibCheck: false,
      target: 'es2022',
      module: 'nodenext',
      jsx: 'react-jsx',
      types: [],
    },
    files: ['properties.ts', join(ROOT, 'test/package/consumer.ts'), join(ROOT, 'test/manifest/sample.tsx')],
  };
  writeFileSync(join(FOLDER, 'tsconfig.json'), JSON.stringify(project));
});

for (const [major, compiler] of Object.entries(COMPILERS)) {
  test(`the types check under TypeScript ${major}, and each property takes what its attribute does`, () => {
    assert.match(node(compiler, '--version'), RegExp(`^Version ${major}\\.`));
    assert.equal(node(compiler, '-p', FOLDER), '');
  });
}
