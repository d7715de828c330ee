import { SharedPool } from '../../../core/shared-pool.ts';
import { fullMipCount, generateMipmaps } from '../device/mipmaps.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import { MAPS, type MapName, type Material } from '../../materials/material.ts';
import type { TextureImage } from '../../materials/texture.ts';

/** Every compressed format in use packs 4 x 4 texels into 16 bytes. */
const BLOCK_SIDE = 4;
const BLOCK_BYTES = 16;

export function upload(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture {
  const { width, height } = image.kind === 'bitmap' ? image.bitmap : image;
  const format = image.kind === 'bitmap' ? 'rgba8unorm' : image.format;
  const plain = format === 'rgba8unorm';
  const givenLevels = image.kind === 'bitmap' ? 1 : image.levels.length;
  const makesMipmaps = plain && givenLevels === 1 && !image.use;
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
  const texture = device.createTexture({
    label: 'image',
    size: [width, height],
    format: srgb ? `${format}-srgb` : format,
    mipLevelCount: makesMipmaps ? fullMipCount(width, height) : givenLevels,
    usage: TEXTURE_BINDING | COPY_DST | (plain ? RENDER_ATTACHMENT : 0),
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

/** The code for images that have a `use`. It is set once the rasteriser has asked for textures, and no sooner. */
export const imageUses: {
  code?: {
    /** Marks a material's colour map with its use. */
    mark(material: Material): Material;
    derive(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture;
  };
} = {};

/** Of a masked colour map's texture, the share of each texel that shows. */
export const coverageTextures = new WeakMap<GPUTexture, GPUTexture>();

function destroy(texture: GPUTexture): void {
  coverageTextures.get(texture)?.destroy();
  texture.destroy();
}

/** Shared by all the scenes of a page: one pool for colours, which are sRGB, and one for data. */
export const imagePool = perDeviceAndKey(
  (device, srgb: boolean) =>
    new SharedPool<TextureImage, GPUTexture>(
      (image) => (imageUses.code?.derive ?? upload)(device, image, srgb),
      destroy,
    ),
);

/** The pool that holds a map's images in the encoding that the map needs. */
export const poolOfMap = (device: GPUDevice, name: MapName): ReturnType<typeof imagePool> =>
  imagePool(
    device,
    MAPS.some(([other, { srgb }]) => other === name && srgb),
  );
