import { fromHalf } from '../../../core/half-float.ts';
import type { Device } from './device.ts';
import { GlBuffer, type GlTexture } from './resources.ts';

/** Copies a texture's RGBA texels into `out`, top row first, without stalling the page. */
export async function readTexture<T extends Float32Array | Uint8ClampedArray>(
  device: Device,
  texture: GlTexture,
  out: T,
): Promise<T> {
  const { gl } = device;
  const { width, height } = texture.drawTo();
  const isFloat = out instanceof Float32Array;
  // A driver that has to convert the texels waits for them first.
  const halves =
    isFloat && gl.getParameter(gl.IMPLEMENTATION_COLOR_READ_TYPE) === gl.HALF_FLOAT && new Uint16Array(out.length);
  const read = halves || out;
  const buffer = new GlBuffer(gl, gl.PIXEL_PACK_BUFFER, gl.STREAM_READ).fill(read.byteLength);
  gl.readPixels(0, 0, width, height, gl.RGBA, halves ? gl.HALF_FLOAT : isFloat ? gl.FLOAT : gl.UNSIGNED_BYTE, 0);
  try {
    device.check();
    await device.onSubmittedWorkDone();
    gl.bindBuffer(buffer.target, buffer.handle);
    gl.getBufferSubData(buffer.target, 0, read);
  } finally {
    buffer.dispose();
  }
  if (gl.isContextLost()) throw new Error('The WebGL context was lost.');
  if (halves) halves.forEach((bits, i) => (out[i] = fromHalf(bits)));
  return out;
}
