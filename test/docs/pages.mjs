import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/tooling/paths.mjs';

const FENCED = /^( *)```(\w*)\n([^]*?)^\1```/gm;

/** The README and the manual: each page's `path`, its `prose`, and its `blocks` of code. */
export const PAGES = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith('.md'))
  .map((path) => {
    const text = readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');
    const blocks = [...text.matchAll(FENCED)].map(({ 2: language, 3: code, index }) => {
      return { language, code, line: text.slice(0, index).split('\n').length };
    });
    return { path, blocks, prose: text.replace(FENCED, '') };
  });
