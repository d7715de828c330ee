import { fileKind, leadingText } from './file-kind.ts';

export type ImageSize = readonly [width: number, height: number];

/** The size that a header states, so that a huge image can be refused undecoded. `null` when there is none. */
export function statedImageSize(bytes: Uint8Array): ImageSize | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const kind = fileKind(bytes);
  if (bytes.length < 30) return null;
  if (kind === 'a PNG image') return [view.getUint32(16), view.getUint32(20)];
  if (kind === 'a KTX2 texture') return [view.getUint32(20, true), view.getUint32(24, true)];
  if (kind === 'a JPEG image') return jpegSize(view);
  // Only WebP's extended header has room for more than 16384 pixels a side.
  if (kind === 'a WebP image' && leadingText(bytes, 16).endsWith('VP8X')) {
    return [(view.getUint32(23, true) >>> 8) + 1, (view.getUint32(26, true) >>> 8) + 1];
  }
  return null;
}

function jpegSize(view: DataView): ImageSize | null {
  let at = 2;
  while (at + 9 <= view.byteLength && view.getUint8(at) === 0xff) {
    const marker = view.getUint8(at + 1);
    // C0 to CF start a frame, but for the three that define tables or are reserved.
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return null;
}
