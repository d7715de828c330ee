// Browsers decode what there is of a file that was cut short, and say nothing. These read what its container promised.

export const textAt = (bytes: Uint8Array, at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));

function waveLength(bytes: Uint8Array, view: DataView): number {
  for (let at = 12; at + 8 <= bytes.length;) {
    const size = view.getUint32(at + 4, true);
    // A recorder that cannot seek back leaves a size near the largest there is.
    if (textAt(bytes, at) === 'data') return size >= 0x7fff0000 ? 0 : at + 8 + size;
    at += 8 + size + (size % 2);
  }
  return 0;
}

/** RFC 3533, section 6. */
function oggLength(bytes: Uint8Array): number {
  let at = 0;
  while (textAt(bytes, at) === 'OggS') {
    const segments = bytes[at + 26] ?? 0;
    at += bytes.subarray(at + 27, at + 27 + segments).reduce((sum, size) => sum + size, 27 + segments);
  }
  return at;
}

function mp4Length(bytes: Uint8Array, view: DataView): number {
  let at = 0;
  // Sizes under 8 mean "to the end" or "in 64 bits".
  while (at + 8 <= bytes.length && view.getUint32(at) >= 8 && /^[\w ]{4}$/.test(textAt(bytes, at + 4)))
    at += view.getUint32(at);
  return at;
}

/** Where the first frame of an MP3 or ADTS file lies: after any ID3 tag. */
export function mpegFrameAt(bytes: Uint8Array): number {
  const tagged = textAt(bytes, 0).startsWith('ID3');
  return tagged ? 10 + bytes.subarray(6, 10).reduce((size, byte) => size * 128 + byte, 0) : 0;
}

/** Its place in the first frame depends on the MPEG version and the channel count. */
export function xingHeaderAt(bytes: Uint8Array): number | undefined {
  const frame = mpegFrameAt(bytes);
  return [13, 21, 36].map((offset) => frame + offset).find((at) => /Xing|Info/.test(textAt(bytes, at)));
}

function mp3Length(bytes: Uint8Array, view: DataView): number {
  const at = xingHeaderAt(bytes);
  const hasFramesAndBytes = at !== undefined && at + 16 <= bytes.length && (bytes[at + 7] & 3) === 3;
  return hasFramesAndBytes ? view.getUint32(at + 12) : 0;
}

/** The fewest bytes that a file says it has, or 0 when it does not say. */
export function statedLength(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (textAt(bytes, 0) === 'RIFF') return waveLength(bytes, view);
  if (textAt(bytes, 0) === 'OggS') return oggLength(bytes);
  if (textAt(bytes, 4) === 'ftyp') return mp4Length(bytes, view);
  return mp3Length(bytes, view);
}

/** The seconds that a FLAC file says it lasts (RFC 9639, section 8.2), or 0 for any other. */
export function statedDuration(bytes: Uint8Array): number {
  if (textAt(bytes, 0) !== 'fLaC' || bytes.length < 26) return 0;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return view.getUint32(22) / (view.getUint32(18) >>> 12) || 0;
}
