import type { TextureImage } from '../../../materials/texture.ts';
import { coverageTextures, upload } from '../images.ts';
import { cutOutMipmaps } from './cut-out-mipmaps.ts';
import { packRoughness } from './pack-roughness.ts';

/** Uploads an image, and makes of it what its use calls for. */
export function derive(device: GPUDevice, image: TextureImage, srgb: boolean): GPUTexture {
  const { use } = image;
  const source = upload(device, image, srgb);
  if (!use) return source;
  if (use.kind === 'roughness') {
    const replaced = use.replaces && derive(device, use.replaces, srgb);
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
