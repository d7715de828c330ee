// Readers that never throw: past the end of a file they give what there is.

const LATIN_1 = new TextDecoder('latin1');

export const textAt = (bytes: Uint8Array, at: number, length = 4): string =>
  LATIN_1.decode(bytes.subarray(at, at + length));

export function bigEndian(bytes: Uint8Array, at: number, size = 4): number {
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + (bytes[at + i] ?? 0);
  return value;
}

export function littleEndian(bytes: Uint8Array, at: number, size = 4): number {
  let value = 0;
  while (size--) value = value * 256 + (bytes[at + size] ?? 0);
  return value;
}

/** Where the ID3 tags at the start of a file end. They may hold cover art, and any format may follow them. */
export function tagsEnd(bytes: Uint8Array): number {
  let at = 0;
  while (textAt(bytes, at, 3) === 'ID3') {
    const footer = bytes[at + 5] & 0x10 ? 10 : 0;
    at += 10 + footer + bytes.subarray(at + 6, at + 10).reduce((size, byte) => size * 128 + byte, 0);
  }
  return at;
}
