// Writes what editors and tools know of the tags into dist/. With --docs it writes docs/tags.md instead: a build that
// did so would hide from the tests that the committed page is stale. Run it after `tsc`, whose declarations it rewrites.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withAccessors } from './manifest/accessors.mjs';
import { customData } from './manifest/custom-data.mjs';
import { jsxTypes } from './manifest/jsx-types.mjs';
import { buildManifest } from './manifest/manifest.mjs';
import { referencePage } from './manifest/markdown.mjs';
import { ROOT } from './tooling/paths.mjs';

const manifest = await buildManifest();
const files = process.argv.includes('--docs')
  ? { 'docs/tags.md': referencePage(manifest) }
  : {
      'dist/custom-elements.json': JSON.stringify(manifest),
      'dist/html-custom-data.json': JSON.stringify(customData(manifest)),
      ...(await withAccessors('dist/types')),
      'dist/types/jsx.d.ts': jsxTypes(manifest, './elements/index.js'),
      // So that `import 'meep-elements/jsx'` also runs.
      'dist/npm/jsx.js': 'export {};\n',
    };

for (const [path, text] of Object.entries(files)) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}
