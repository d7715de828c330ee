import type { Device } from './device.ts';
import { GlBuffer, type GlTexture } from './resources.ts';

/** Copies a texture's RGBA texels into `out`, top row first, without stalling the page. */
export async function readTexture<T extends Float32Array | Uint8ClampedArray>(
  device: Device,
  texture: GlTexture,
  out: T,
): Promise<T> {
  const { gl } = device;
  const buffer = new GlBuffer(gl, gl.PIXEL_PACK_BUFFER, gl.STREAM_READ).fill(out.byteLength);
  const { width, height } = texture.drawTo();
  gl.readPixels(0, 0, width, height, gl.RGBA, out instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE, 0);
  try {
    device.check();
    await device.onSubmittedWorkDone();
    gl.bindBuffer(buffer.target, buffer.handle);
    gl.getBufferSubData(buffer.target, 0, out);
  } finally {
    buffer.dispose();
  }
  if (gl.isContextLost()) throw new Error('The WebGL context was lost.');
  return out;
}
