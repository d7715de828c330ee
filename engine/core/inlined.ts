/** The bytes of an `?assembly` import. */
export const decodeHex = (text: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(text.length / 2).map((_, i) => parseInt(text.slice(2 * i, 2 * i + 2), 16));

/** The bytes of a `?base64` import. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** A URL for a `?bundle` import. Only Blob URLs start workers and worklets from any origin and under any bundler. */
export const scriptUrl = (source: string): string =>
  URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
