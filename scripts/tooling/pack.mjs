// Puts several chunks of the plain scripts in one file, where gzip finds what they have in common. Each stays a function
// of its own, so an entry runs only those that it needs.
import { posix } from 'node:path';
import { encodedMap, FlattenMap } from '@jridgewell/trace-mapping';

const DEFAULT_EXPORT = 'export default';

/** The name under which a pack exports the chunk at this index. */
export const packedName = (index) => `chunk${index}`;

/** Takes Rollup's finished chunks. Gives the pack and its source map, as assets to emit. */
export function packFiles(fileName, chunks) {
  let line = 0;
  const sections = [];
  const texts = chunks.map(({ code, map }, index) => {
    const declaration = `export const ${packedName(index)}=`;
    const text = `${code.replace(DEFAULT_EXPORT, declaration).replace(/\n\/\/# sourceMappingURL=.*\n$/, '')}\n`;
    if (map)
      sections.push({ offset: { line, column: declaration.length - DEFAULT_EXPORT.length }, map: map.toString() });
    line += text.split('\n').length - 1;
    return text;
  });
  const asset = (fileName, source) => ({ type: 'asset', fileName, source });
  if (!sections.length) return [asset(fileName, texts.join(''))];
  return [
    asset(fileName, `${texts.join('')}//# sourceMappingURL=${posix.basename(fileName)}.map\n`),
    asset(`${fileName}.map`, JSON.stringify(encodedMap(new FlattenMap({ version: 3, sections })))),
  ];
}
