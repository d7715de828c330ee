import { applyChange, type Change, type Value } from '../change.ts';
import { isTagName } from '../tags.ts';
import { takeCensus } from './census.ts';
import { pageFile } from './page-file.ts';
import { PageSource } from './page-source.ts';
import { pairOnly } from './pairing.ts';

export interface PatchedPage {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** How many attributes differ from those that the page was loaded with. */
  readonly count: number;
  /** Edited tags that are not in the source. */
  readonly scripted: Element[];
  /** Edited tags that may be, but cannot be told from others. */
  readonly doubtful: Element[];
}

let source: PageSource | undefined;
/** The edits of all the page's scenes. Each save starts from the file as it was loaded, so undoing restores its bytes. */
const valuesByTag = new Map<number, Map<string, Value>>();

export async function patchPage(changes: ReadonlyMap<Element, ReadonlyMap<string, Change>>): Promise<PatchedPage> {
  const census = takeCensus();
  source ??= new PageSource(await pageFile.read(), document.characterSet);
  const pairs = pairOnly(isTagName, census, source, census.precedesScripts || source.runsKitFirst);
  const scripted: Element[] = [];
  const doubtful: Element[] = [];
  let count = 0;
  for (const [tag, own] of changes) {
    const place = census.places.get(tag) ?? -1;
    const index = pairs.get(place);
    if (index === undefined) {
      (place < 0 ? scripted : doubtful).push(tag);
      continue;
    }
    const values = valuesByTag.get(index) ?? new Map<string, Value>();
    valuesByTag.set(index, values);
    for (const [name, change] of own) {
      const written = source.written(index, name);
      values.set(name, applyChange(tag, name, change, written));
      if (values.get(name) !== written) count++;
    }
  }
  return { bytes: source.patched(valuesByTag), count, scripted, doubtful };
}
