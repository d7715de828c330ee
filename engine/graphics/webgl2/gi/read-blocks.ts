import type { TextureImage } from '../../materials/texture.ts';
import { THUMBNAIL_SIDE } from '../../probes/cpu/thumbnails.ts';
import type { Device } from '../device/device.ts';
import { readTexture } from '../device/read-back.ts';
import { GlTexture } from '../device/resources.ts';
import { upload } from '../maps/images.ts';
import code from './read-blocks.wgsl?glsl';

/** Has the GPU unpack a thumbnail of an image of compressed blocks. */
export async function readBlocks(device: Device, image: TextureImage & { kind: 'levels' }): Promise<Uint8ClampedArray> {
  const { gl } = device;
  // No level is needed that is much larger than the thumbnail. The first must be of whole blocks.
  let [{ width, height }, skipped] = [image, 0];
  for (
    ;
    skipped + 1 < image.levels.length && Math.min(width, height) >= 2 * THUMBNAIL_SIDE && (width | height) % 8 === 0;
    skipped++
  )
    [width, height] = [width / 2, height / 2];
  const blocks = upload(gl, { ...image, width, height, levels: image.levels.slice(skipped) }, false);
  const picked = new GlTexture(gl, gl.RGBA8, THUMBNAIL_SIDE, THUMBNAIL_SIDE).drawTo();
  try {
    device.fill({ parts: [code], fragment: 'pickTexel' }, { blocks });
    return await readTexture(device, picked, new Uint8ClampedArray(4 * THUMBNAIL_SIDE ** 2));
  } finally {
    blocks.dispose();
    picked.dispose();
  }
}
