import type { TextureImage } from '../../materials/texture.ts';
import roughnessCode from '../../raster/maps/pack-roughness.wgsl?glsl';
import type { Device } from '../device/device.ts';
import { fullMipCount, GlBuffer, GlTexture, type Bindings } from '../device/resources.ts';
import cutOutCode from './cut-out-mipmaps.wgsl?glsl';
import { upload } from './images.ts';

/** A copy of a roughness map. If it is grey, its blue is that of the map that it replaces, or else 1. */
function packRoughness(device: Device, image: GlTexture, replaced = image): GlTexture {
  const { gl } = device;
  const [width, height] = [Math.max(image.width, replaced.width), Math.max(image.height, replaced.height)];
  const texture = new GlTexture(gl, gl.RGBA8, width, height, { levels: fullMipCount(width, height) }).drawTo();
  const constants = { REPLACES: Number(replaced !== image) };
  device.fill({ parts: [roughnessCode], vertex: 'judgeImage', fragment: 'packTexel', constants }, { image, replaced });
  texture.bind().generateMipmap(gl.TEXTURE_2D);
  return texture;
}

/** Copies a colour map of two texels or more, with mipmaps in which clear texels have no say in the colour. */
function cutOutMipmaps(device: Device, image: GlTexture, cutoff: number): GlTexture {
  const { gl } = device;
  const levels = fullMipCount(image.width, image.height);
  const color = new GlTexture(gl, gl.SRGB8_ALPHA8, image.width, image.height, { levels });
  const job = new GlBuffer(gl);
  // Each step draws a texture of its own, since some drivers will not read one level while they draw another.
  const scratch: GlTexture[] = [];
  function draw(fragment: string, level: number, format: GLenum, bindings: Bindings): GlTexture {
    const [width, height] = [image.width >> level || 1, image.height >> level || 1];
    const texture = new GlTexture(gl, format, width, height).drawTo();
    scratch.push(texture);
    job.fill(Float32Array.of(cutoff, 0, width, height));
    device.fill({ parts: [cutOutCode], fragment }, { ...bindings, job });
    return texture;
  }

  const sums = [image];
  for (let level = 1; level < levels; level++)
    sums.push(draw(level > 1 ? 'pullLevel' : 'pullImage', level, gl.RGBA16F, { source: sums[level - 1] }));
  sums.reduceRight(
    (coarser, source, level) => {
      const pushed = draw(level ? 'pushLevel' : 'pushImage', level, gl.SRGB8_ALPHA8, { source, coarser });
      color.bind().copyTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, 0, 0, pushed.width, pushed.height);
      return pushed;
    },
    sums[levels - 1],
  );
  for (const resource of [job, ...scratch]) resource.dispose();
  return color;
}

/** Uploads an image, and makes of it what its use calls for. */
export function derive(device: Device, image: TextureImage, srgb: boolean): GlTexture {
  const { use } = image;
  const source = upload(device.gl, image, srgb);
  if (!use) return source;
  const replaced = use.kind === 'roughness' && use.replaces ? derive(device, use.replaces, srgb) : undefined;
  const made =
    use.kind === 'roughness' ? packRoughness(device, source, replaced) : cutOutMipmaps(device, source, use.cutoff);
  source.dispose();
  replaced?.dispose();
  return made;
}
