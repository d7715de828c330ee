async function readCopy(
  device: GPUDevice,
  size: number,
  copy: (encoder: GPUCommandEncoder, buffer: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  try {
    const encoder = device.createCommandEncoder();
    copy(encoder, buffer);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return buffer.getMappedRange().slice(0);
  } catch (error) {
    // Only a loss aborts it, and a busy GPU announces that seconds later. Callers then find the next device.
    if (error instanceof DOMException && error.name === 'AbortError') await device.lost;
    throw error;
  } finally {
    buffer.destroy();
  }
}

/** A texture's bytes, in rows without padding. */
export async function readTexture(device: GPUDevice, texture: GPUTexture, texelBytes: number): Promise<ArrayBuffer> {
  const { width, height } = texture;
  const rowBytes = width * texelBytes;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const padded = await readCopy(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]),
  );
  const bytes = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) bytes.set(new Uint8Array(padded, y * bytesPerRow, rowBytes), y * rowBytes);
  return bytes.buffer;
}

/** The first bytes of a buffer that can be copied from, once all that has been submitted is done. */
export const readBuffer = (device: GPUDevice, source: GPUBuffer, size = source.size): Promise<ArrayBuffer> =>
  readCopy(device, size, (encoder, buffer) => encoder.copyBufferToBuffer(source, 0, buffer, 0, size));
