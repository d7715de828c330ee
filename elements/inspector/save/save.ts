import { census } from './census.ts';
import { pageFile } from './page-file.ts';
import { PageSource, type Changes } from './page-source.ts';
import { pair } from './pairing.ts';

export interface PatchedPage {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** How many attributes differ from those that the page was loaded with. */
  readonly count: number;
  /** Edited elements that are not in the source. */
  readonly unsaved: Element[];
}

let source: PageSource | undefined;
let pairs: Map<number, number> | undefined;
/** Of all the page's inspectors. Each save starts again from the file as it was, so undoing gives its very bytes back. */
const changesByTag = new Map<number, Changes>();

export async function patchPage(changes: ReadonlyMap<Element, Changes>): Promise<PatchedPage> {
  source ??= new PageSource(await pageFile.read(), document.characterSet);
  pairs ??= pair(census.signatures, source.signatures);
  const unsaved: Element[] = [];
  let count = 0;
  for (const [element, own] of changes) {
    const index = pairs.get(census.places.get(element) ?? -1);
    if (index !== undefined) {
      changesByTag.set(index, own);
      count += own.size;
    } else if (own.size) unsaved.push(element);
  }
  return { bytes: source.patched(changesByTag), count, unsaved };
}
