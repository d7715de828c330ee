import { SharedPool } from '../../../core/shared-pool.ts';
import { fullMipCount, generateMipmaps } from '../device/mipmaps.ts';
import { perDeviceAndKey } from '../device/per-device.ts';
import type { TextureImage } from '../../materials/texture.ts';
import { cutOutMipmaps } from './derived/cut-out-mipmaps.ts';
import { packRoughness } from './derived/pack-roughness.ts';

/** Every compressed format in use packs 4 x 4 texels into 16 bytes. */
const BLOCK_SIDE = 4;
const BLOCK_BYTES = 16;

function upload(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture {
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

/** Of a masked colour map's texture, the share of each texel that shows. */
export const coverageTextures = new WeakMap<GPUTexture, GPUTexture>();

/** Uploads an image, and makes of it what its use calls for. */
function prepare(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture {
  const { use } = image;
  const source = upload(device, image, srgb);
  if (!use) return source;
  if (use.kind === 'roughness') {
    const replaced = use.replaces && prepare(device, use.replaces, srgb);
    const packed = packRoughness(device, source, replaced);
    source.destroy();
    replaced?.destroy();
    return packed;
  }
  const { color, coverage } = cutOutMipmaps(device, source, use.cutoff);
  source.destroy();
  if (coverage) coverageTextures.set(color, coverage);
  return color;
}

function destroy(texture: GPUTexture): void {
  coverageTextures.get(texture)?.destroy();
  texture.destroy();
}

/** Shared by all the scenes of a page: one pool for colours, which are sRGB, and one for data. */
export const imagePool = perDeviceAndKey(
  (device, srgb: boolean) => new SharedPool<TextureImage, GPUTexture>((image) => prepare(device, image, srgb), destroy),
);
