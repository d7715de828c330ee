/** The first bytes as Latin-1, so that patterns match binary signatures and text alike. */
export const leadingText = (bytes: Uint8Array, length = 512): string =>
  String.fromCharCode(...bytes.subarray(0, length));

const SIGNATURES = [
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer (run "git lfs pull" to fetch the real file)'],
  [
    /^(\xef\xbb\xbf)?\s*(<!--((?!-->)[^])*-->\s*)*<(!doctype html|html|head|body|meta|title|h1)/i,
    'an HTML page (check the URL)',
  ],
  [/^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg/i, 'an SVG image'],
  [/^(\xef\xbb\xbf)?\s*<\?xml/, 'an XML document'],
  [/^PK[^\w ]{2}/, 'a zip archive (unpack it first)'],
  [/^.\x8b/, 'gzip data (serve it with "Content-Encoding: gzip", or unpack it)'],
  [/^\x89PNG/, 'a PNG image'],
  [/^\xff\xd8\xff/, 'a JPEG image'],
  [/^RIFF[^]{4}WEBP/, 'a WebP image'],
  [/^\xabKTX 20/, 'a KTX2 texture'],
  [/^#\?(RADIANCE|RGBE)/, 'a Radiance .hdr image'],
  [/^v\/1[^\w ]/, 'an OpenEXR image'],
  [/^(OggS|ID3|fLaC|RIFF[^]{4}WAVE)/, 'a sound'],
  [/^glTF/, 'a glTF model'],
  [/^(Kaydara FBX|; FBX)/, 'an FBX model (export it as glTF)'],
  [/^BLENDER/, 'a Blender file (export it as glTF)'],
  [/^(#[^\n]*\n\s*)*(mtllib |o .*\s+v |v -?\d)/, 'an OBJ model (export it as glTF)'],
] as const;

export type FileKind = (typeof SIGNATURES)[number][1];

/** What a file's first bytes say that it is, in words. */
export function fileKind(bytes: Uint8Array): FileKind | undefined {
  const start = leadingText(bytes);
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

/** The error for a file that is not `expected`, such as "a glTF model". */
export function wrongKind(bytes: Uint8Array, expected: string): Error {
  if (bytes.length === 0) return new Error('it is empty');
  const kind = fileKind(bytes);
  return new Error(kind ? `it is not ${expected} but ${kind}` : `it is not ${expected}`);
}
