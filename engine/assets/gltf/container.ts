import { messageOf } from '../../core/errors.ts';
import { formatCount } from '../limits.ts';
import type { Gltf } from './json.ts';

export interface Container {
  readonly json: Gltf;
  /** A GLB's own buffer. */
  readonly binary: Uint8Array<ArrayBuffer> | null;
}

const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const GLB_MAGIC = 'glTF';
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

/** Tells GLB from JSON by content, since URLs and media types often say nothing. */
export async function openContainer(bytes: Uint8Array<ArrayBuffer>): Promise<Container> {
  const isGlb = String.fromCharCode(...bytes.subarray(0, GLB_MAGIC.length)) === GLB_MAGIC;
  const { text, binary } = isGlb ? openGlb(bytes) : { text: bytes, binary: null };
  const container = { json: await parseJson(text), binary };
  const version = container.json.asset?.version;
  if (version === undefined) throw new Error('it is JSON, but not a glTF model: it has no "asset.version"');
  if (parseInt(version) !== 2) throw wrongVersion(version);
  return container;
}

const wrongVersion = (version: string | number): Error =>
  new Error(`it is glTF version ${version}, and only version 2 is supported`);

function openGlb(bytes: Uint8Array<ArrayBuffer>): { text: Uint8Array; binary: Container['binary'] } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const need = (length: number): void => {
    if (length <= bytes.length) return;
    throw new Error(`it is truncated: it has ${formatCount(bytes.length)} of ${formatCount(length)} bytes`);
  };
  need(GLB_HEADER_BYTES + CHUNK_HEADER_BYTES);
  if (view.getUint32(4, true) !== 2) throw wrongVersion(view.getUint32(4, true));
  const length = view.getUint32(8, true);
  need(length);

  const chunks = new Map<number, Uint8Array<ArrayBuffer>>();
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length && !chunks.has(BINARY_CHUNK);) {
    const [size, type] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
    const start = at + CHUNK_HEADER_BYTES;
    need((at = start + size));
    if (!chunks.has(JSON_CHUNK) && type !== JSON_CHUNK) break;
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(start, at));
  }
  const text = chunks.get(JSON_CHUNK);
  if (!text) throw new Error('it is a damaged GLB: it does not start with a JSON chunk');
  return { text, binary: chunks.get(BINARY_CHUNK) ?? null };
}

async function parseJson(bytes: Uint8Array): Promise<Gltf> {
  // Windows tools save text with a byte order mark, or as UTF-16. The decoder drops the mark.
  const decoder = (): TextDecoder => new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8');
  if (!/^\s*\{/.test(decoder().decode(bytes.subarray(0, 4096)))) {
    const { wrongKind } = await import('../file-kind.ts');
    throw wrongKind(bytes, 'a glTF model');
  }
  const text = decoder().decode(bytes);
  try {
    // Some exporters pad a GLB's JSON with zeros in place of spaces.
    return JSON.parse(text.slice(0, text.lastIndexOf('}') + 1)) as Gltf;
  } catch (error) {
    throw new Error(`its JSON is truncated or damaged (${messageOf(error)})`, { cause: error });
  }
}
