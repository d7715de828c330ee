import { PolicyError, underPolicy } from '../core/policy.ts';
import { MAX_TEXTURE_SIZE, type TextureImage } from '../graphics/materials/texture.ts';
import { fileKind, wrongKind } from './file-kind.ts';
import { statedImageSize, type ImageSize } from './image-size.ts';
import { LIMITS } from './limits.ts';
import type { BlockFormats } from './texture-image.ts';

/** glTF says to ignore colour profiles, and maps that are not colours must keep their exact values. */
const AS_STORED = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;

const damaged = (kind: string): Error => new Error(`it is ${kind}, but damaged or cut short`);

/** Decodes KTX2, and whatever else the browser can. */
export async function decodeImage(
  bytes: Uint8Array<ArrayBuffer>,
  signal: AbortSignal,
  blockFormats?: BlockFormats,
): Promise<TextureImage> {
  checkSize(statedImageSize(bytes));
  const kind = fileKind(bytes);
  if (kind === 'a KTX2 texture') {
    const { decodeKtx2 } = await import('./ktx2/decode-ktx2.ts');
    return { ...(await decodeKtx2(bytes, signal, blockFormats)), mark: markOf(bytes) };
  }
  // Firefox would decode as much as there is, and leave the rest clear.
  if (kind === 'a PNG image' && endsInChunk(bytes)) throw damaged(kind);
  const decoding = kind === 'an SVG image' ? drawSvg(bytes) : createImageBitmap(new Blob([bytes]), AS_STORED);
  const bitmap = await decoding.catch((error: unknown) => {
    if (error instanceof PolicyError) throw error;
    if (kind && /(PNG|JPEG|WebP|SVG) image/.test(kind)) throw damaged(kind);
    throw wrongKind(bytes, 'a picture that this browser reads');
  });
  return { kind: 'bitmap', bitmap: await fitToGpu(bitmap), mark: markOf(bytes) };
}

/** Of a large file it takes about 65,536 bytes, since a change in a compressed image alters all that follows it. */
function markOf(bytes: Uint8Array): number {
  let mark = bytes.length;
  for (let at = 0; at < bytes.length; at += (bytes.length >> 16) | 1) mark = Math.imul(mark ^ bytes[at], 16777619);
  return mark;
}

/** Whether a PNG file stops part of the way through a chunk, before its last. */
function endsInChunk({ buffer, byteOffset, length }: Uint8Array): boolean {
  const [view, IEND] = [new DataView(buffer, byteOffset, length), 0x49454e44];
  let at = 8;
  while (at + 8 <= length && view.getUint32(at + 4) !== IEND) at += 12 + view.getUint32(at);
  return at > length;
}

function checkSize(size: ImageSize | null): void {
  if (size && Math.max(...size) > LIMITS.imageSize) {
    throw new Error(`it is ${size[0]} x ${size[1]} pixels, over the limit of ${LIMITS.imageSize} a side`);
  }
}

async function fitToGpu(bitmap: ImageBitmap): Promise<ImageBitmap> {
  const { width, height } = bitmap;
  if (Math.max(width, height) <= MAX_TEXTURE_SIZE) return bitmap;
  try {
    checkSize([width, height]);
    return await createImageBitmap(bitmap, {
      ...AS_STORED,
      resizeWidth: Math.min(width, MAX_TEXTURE_SIZE),
      resizeHeight: Math.min(height, MAX_TEXTURE_SIZE),
      resizeQuality: 'medium',
    });
  } finally {
    bitmap.close();
  }
}

/** Browsers draw SVG only through an `<img>`, which also keeps its scripts from running. */
async function drawSvg(bytes: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes], { type: 'image/svg+xml' }));
  try {
    await underPolicy('img-src', image.src, () => image.decode());
    // A drawing may state no size of its own.
    const [resizeWidth, resizeHeight] = [image.width, image.height].map((side) =>
      Math.min(side || 512, MAX_TEXTURE_SIZE),
    );
    return await createImageBitmap(image, { ...AS_STORED, resizeWidth, resizeHeight });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
