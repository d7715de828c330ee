import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { shortNames } from '../../../scripts/tooling/internal-names.mjs';
import { scratchFolder } from '../../package/project.mjs';

const FILES = {
  'platform.d.ts': 'declare class Platform { calledBack(): void }',
  'module.ts': 'export const exported = 1;',
  'main.ts': `import * as module from './module';
    interface Base { inherited(): void }
    interface Role extends Base { implemented(): void }
    interface File { inFile: number }
    declare const decorate: any, file: File, table: { [key: string]: number };
    export class Own implements Role {
      constructor(readonly parameter = 0) {}
      e = 0;
      field = 0; inFile = 0; inTable = 0; unpacked = 0; exported = 0; quoted = 0; listed = 0; published = 0;
      @decorate decorated = 0;
      inherited() {}
      implemented() {}
      calledBack() {}
    }
    const { field } = new Own();
    const { unpacked } = table;
    export const uses = [field, unpacked, file.inFile, table.inTable, module.exported, 'quoted', { listed: 0 }];`,
};

test('only a name that nothing but its classes can know is shortened, and to one that is free', (t) => {
  const folder = scratchFolder(t);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
  const roots = Object.keys(FILES).map((name) => join(folder, name));
  const program = ts.createProgram(roots, { noLib: true, types: [], experimentalDecorators: true });
  const names = shortNames(program, () => false, ['published']);
  assert.deepEqual(Object.keys(names).sort(), ['field', 'implemented', 'inherited', 'parameter']);
  assert.equal(new Set([...Object.values(names), 'e']).size, 5);
});
