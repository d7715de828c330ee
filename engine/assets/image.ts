import { fetchBytes } from '../core/fetch-bytes.ts';
import type { TextureImage } from '../graphics/materials/texture.ts';
import { decodeImage } from './decode-image.ts';
import { LeasePool, type Lease } from './lease.ts';
import { LIMITS } from './limits.ts';
import { freeImage, type BlockFormats } from './texture-image.ts';

const images = new LeasePool(freeImage);

/** The picture at an absolute URL. Without `blockFormats`, KTX2 is unpacked to plain RGBA. */
export function acquireImage(url: string, blockFormats?: BlockFormats): Lease<TextureImage> {
  return images.acquire(url, async (_, signal) => {
    const bytes = await fetchBytes(url, { maxBytes: LIMITS.imageBytes, signal });
    return decodeImage(bytes, signal, blockFormats);
  });
}
