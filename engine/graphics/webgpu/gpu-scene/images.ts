import { SharedPool } from '../../../core/shared-pool.ts';
import { fullMipCount, generateMipmaps } from '../device/mipmaps.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import type { TextureImage } from '../../materials/texture.ts';

/** Every compressed format in use packs 4 x 4 texels into 16 bytes. */
const BLOCK_SIDE = 4;
const BLOCK_BYTES = 16;

function upload(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture {
  const { width, height } = image.kind === 'bitmap' ? image.bitmap : image;
  const format = image.kind === 'bitmap' ? 'rgba8unorm' : image.format;
  const plain = format === 'rgba8unorm';
  const givenLevels = image.kind === 'bitmap' ? 1 : image.levels.length;
  const makesMipmaps = plain && givenLevels === 1;
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const texture = device.createTexture({
    label: 'image',
    size: [width, height],
    format: srgb ? `${format}-srgb` : format,
    mipLevelCount: makesMipmaps ? fullMipCount(width, height) : givenLevels,
    usage: TEXTURE_BINDING | COPY_DST | (makesMipmaps ? RENDER_ATTACHMENT : 0),
  });

  if (image.kind === 'bitmap')
    device.queue.copyExternalImageToTexture({ source: image.bitmap }, { texture }, [width, height]);
  else {
    const [side, bytes] = plain ? [1, 4] : [BLOCK_SIDE, BLOCK_BYTES];
    image.levels.forEach((data, mipLevel) => {
      const [across, down] = [width, height].map((size) => Math.ceil((size >> mipLevel || 1) / side));
      device.queue.writeTexture(
        { texture, mipLevel },
        data as Uint8Array<ArrayBuffer>,
        { bytesPerRow: across * bytes },
        [across * side, down * side],
      );
    });
  }
  if (makesMipmaps) generateMipmaps(device, texture);
  return texture;
}

/** Shared by all the scenes of a page: one pool for colours, which are sRGB, and one for data. */
export const imagePool = perDeviceAndKey(
  (device, srgb: boolean) =>
    new SharedPool<TextureImage, GPUTexture>(
      (image) => upload(device, image, srgb),
      (texture) => texture.destroy(),
    ),
);
