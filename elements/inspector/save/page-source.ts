import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { concatenate } from '../../../engine/core/concatenate.ts';
import { isCustomName, type Outline, type Signature } from './census.ts';
import { spliceAttributes, type StartTag } from './splice.ts';

/** By attribute. `null` removes it. */
export type Changes = ReadonlyMap<string, string | null>;

function elementsOf(text: string): Tree.Element[] {
  const found: Tree.Element[] = [];
  const waiting: Tree.Node[] = [parse(text, { sourceCodeLocationInfo: true })];
  for (let node; (node = waiting.pop());) {
    if ('tagName' in node) found.push(node);
    if ('childNodes' in node) for (let i = node.childNodes.length; i--;) waiting.push(node.childNodes[i]);
  }
  return found;
}

const isTag = ({ tagName }: Tree.Element): boolean => isCustomName(tagName);

const attributeOf = ({ attrs }: Tree.Element, name: string): string | null =>
  attrs.find((each) => each.name === name)?.value ?? null;

const KIT = /(^|\/)meep-elements(\.js)?([?#].*)?$/;
const FIRST_IMPORT = /^\s*import\s*(?:[\w\s{},*$]+from\s*)?['"]([^'"]*)['"]/;

/** Modules that are not `async` wait for the whole page, and then run in order. Any other script may run sooner. */
function runsKitFirst(elements: readonly Tree.Element[]): boolean {
  const typeOf = (script: Tree.Element): string => attributeOf(script, 'type')?.trim().toLowerCase() ?? '';
  const scripts = elements.filter((each) => each.tagName === 'script' && /^$|^module$|script/.test(typeOf(each)));
  const waits = (script: Tree.Element): boolean => typeOf(script) === 'module' && attributeOf(script, 'async') === null;
  if (!scripts.length || !scripts.every(waits)) return false;
  const code = (scripts[0].childNodes[0] as Tree.TextNode | undefined)?.value ?? '';
  return KIT.test(attributeOf(scripts[0], 'src') ?? FIRST_IMPORT.exec(code)?.[1] ?? '');
}

/** A page's file, in which attributes can be changed while every other byte stays. */
export class PageSource implements Outline {
  readonly signatures: Signature[];
  readonly parents: number[];
  /** Whether the kit loads before any other script runs. */
  readonly runsKitFirst: boolean;

  private readonly encoding: string;
  private readonly elements: Tree.Element[];
  /** One character for each of the file's code units, so that a place in it is a place in the file. */
  private readonly units: string;
  private readonly located: Tree.Element[];

  constructor(
    private readonly bytes: Uint8Array<ArrayBuffer>,
    encoding: string,
  ) {
    const decoder = new TextDecoder(encoding);
    this.encoding = decoder.encoding;
    const all = elementsOf(decoder.decode(bytes));
    this.runsKitFirst = runsKitFirst(all);
    this.elements = all.filter(isTag);
    const places = new Map<Tree.Node | null, number>(this.elements.map((tag, index) => [tag, index]));
    this.parents = this.elements.map(({ parentNode: around }) => {
      while (around && !places.has(around)) around = 'parentNode' in around ? around.parentNode : null;
      return places.get(around) ?? -1;
    });
    this.signatures = this.elements.map(({ tagName, attrs }) => [
      tagName,
      ...attrs.map(({ name, value }) => `${name}=${value}`),
    ]);
    const units = new TextDecoder(this.isWide ? encoding : 'windows-1252', { ignoreBOM: true }).decode(bytes);
    // To the parser a byte order mark would be text, and so begin the body.
    this.units = units.replace(/^(\ufeff|ï»¿)/, (mark) => ' '.repeat(mark.length));
    this.located = elementsOf(this.units).filter(isTag);
    if (this.located.length !== this.elements.length) throw new Error(`its encoding, ${encoding}, cannot be patched`);
  }

  private get isWide(): boolean {
    return this.encoding.startsWith('utf-16');
  }

  /** An attribute of the tag at that index into `signatures`. */
  written(index: number, name: string): string | null {
    return attributeOf(this.elements[index], name);
  }

  /** The file with those changes, which are by index into `signatures`. */
  patched(changes: ReadonlyMap<number, Changes>): Uint8Array<ArrayBuffer> {
    const splices = [...changes].flatMap(([index, wanted]) => {
      const tag: StartTag | undefined = this.located[index].sourceCodeLocation?.startTag;
      const differs = ([name, value]: [string, string | null]): boolean => value !== this.written(index, name);
      return tag ? spliceAttributes(this.units, tag, new Map([...wanted].filter(differs))) : [];
    });
    const width = this.isWide ? 2 : 1;
    const parts: Uint8Array[] = [];
    let done = 0;
    for (const { start, end, text } of splices.sort((a, b) => a.start - b.start)) {
      parts.push(this.bytes.subarray(done, start * width), this.encode(text));
      done = end * width;
    }
    parts.push(this.bytes.subarray(done));
    return concatenate(Uint8Array, parts);
  }

  /** Browsers encode only UTF-8, so in any other file what is not ASCII is written as a character reference. */
  private encode(text: string): Uint8Array {
    const reference = (character: string): string => `&#${character.codePointAt(0)};`;
    const bytes = new TextEncoder().encode(this.encoding === 'utf-8' ? text : text.replace(/\P{ASCII}/gu, reference));
    if (!this.isWide) return bytes;
    return Uint8Array.from([...bytes].flatMap((byte) => (this.encoding === 'utf-16le' ? [byte, 0] : [0, byte])));
  }
}
