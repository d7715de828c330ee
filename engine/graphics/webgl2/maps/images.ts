import type { LevelFormat, TextureImage } from '../../materials/texture.ts';
import { fullMipCount, GlTexture } from '../device/resources.ts';
import { halvingsFor } from './limits.ts';

/** For data, and for colours. These are the numbers of the extensions for compressed textures. */
const FORMATS: Record<LevelFormat, readonly [linear: GLenum, srgb: GLenum]> = {
  rgba8unorm: [0x8058, 0x8c43],
  'bc7-rgba-unorm': [0x8e8c, 0x8e8d],
  'etc2-rgba8unorm': [0x9278, 0x9279],
  'astc-4x4-unorm': [0x93b0, 0x93d0],
};

function shrunk(image: TextureImage, width: number, height: number): OffscreenCanvas {
  const penOf = (width: number, height: number): OffscreenCanvasRenderingContext2D =>
    new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const pen = penOf(width, height);
  pen.imageSmoothingQuality = 'high';
  if (image.kind === 'bitmap') pen.drawImage(image.bitmap, 0, 0, width, height);
  else {
    const whole = penOf(image.width, image.height);
    whole.putImageData(new ImageData(new Uint8ClampedArray(image.levels[0]), image.width), 0, 0);
    pen.drawImage(whole.canvas, 0, 0, width, height);
  }
  return pen.canvas;
}

export function upload(gl: WebGL2RenderingContext, image: TextureImage, srgb: boolean): GlTexture {
  const whole = image.kind === 'bitmap' ? image.bitmap : image;
  const skipped = halvingsFor(gl, whole.width, whole.height);
  const [width, height] = [whole.width >> skipped || 1, whole.height >> skipped || 1];
  const name = image.kind === 'bitmap' ? 'rgba8unorm' : image.format;
  const format = FORMATS[name][Number(srgb)];
  const plain = name === 'rgba8unorm';
  const given = image.kind === 'bitmap' ? [] : image.levels.slice(skipped);
  const makesMipmaps = plain && given.length < 2 && !image.use;
  const levels = makesMipmaps ? fullMipCount(width, height) : given.length || 1;
  const texture = new GlTexture(gl, format, width, height, { levels, texelBytes: plain ? 4 : 1 });
  if (!given.length) {
    const source = image.kind === 'bitmap' && !skipped ? image.bitmap : shrunk(image, width, height);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, source);
  }
  given.forEach((data, level) => {
    const size = [width >> level || 1, height >> level || 1] as const;
    if (plain) gl.texSubImage2D(gl.TEXTURE_2D, level, 0, 0, ...size, gl.RGBA, gl.UNSIGNED_BYTE, data);
    else gl.compressedTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, ...size, format, data);
  });
  if (makesMipmaps) gl.generateMipmap(gl.TEXTURE_2D);
  return texture;
}
