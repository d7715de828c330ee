import { fetchBytes } from '../core/fetch-bytes.ts';
import type { Panorama } from '../world/panorama.ts';
import { LeasePool, type Lease } from './lease.ts';
import { LIMITS } from './limits.ts';

const panoramas = new LeasePool<Panorama>();

/** The panorama at an absolute URL: a Radiance `.hdr` file, or an image that the browser decodes. */
export function acquirePanorama(url: string): Lease<Panorama> {
  return panoramas.acquire(url, async (_, signal) => {
    const [bytes, { decodeRadiance, isRadiance }] = await Promise.all([
      // Four bytes a pixel when stored flat, and a little more should run lengths gain nothing.
      fetchBytes(url, { maxBytes: LIMITS.panoramaPixels * 4.5, signal }),
      import('./radiance.ts'),
    ]);
    if (isRadiance(bytes)) return decodeRadiance(bytes, signal);
    return (await import('./image-panorama.ts')).decodeImagePanorama(bytes, signal);
  });
}
