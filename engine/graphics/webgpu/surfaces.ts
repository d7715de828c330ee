import type { GpuMemory } from './device/memory.ts';

/** Where a render target's pixels go. */
export interface Surface {
  /** The texture to draw this frame into. Its alpha counts only if it is `seeThrough`, and is then premultiplied. */
  textureFor(width: number, height: number, seeThrough?: boolean): GPUTexture;
  dispose(): void;
}

export function canvasSurface(device: GPUDevice, canvas: HTMLCanvasElement): Surface {
  const context = canvas.getContext('webgpu');
  if (!context) throw new Error('its canvas cannot show WebGPU');
  const format = navigator.gpu.getPreferredCanvasFormat();
  // An opaque canvas spares the browser a blend. It is black once configured, so that waits for the first picture.
  let alphaMode: GPUCanvasAlphaMode | undefined;
  return {
    textureFor(width, height, seeThrough) {
      const wanted = seeThrough ? 'premultiplied' : 'opaque';
      if (wanted !== alphaMode) context.configure({ device, format, alphaMode: (alphaMode = wanted) });
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      return context.getCurrentTexture();
    },
    dispose: () => context.unconfigure(),
  };
}

/** A texture of 8-bit sRGB values, which is replaced when its size changes. */
export function textureSurface(memory: GpuMemory): Surface {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
  let texture: GPUTexture | undefined;
  return {
    textureFor(width, height) {
      if (texture?.width === width && texture.height === height) return texture;
      memory.free(texture);
      return (texture = memory.texture({ label: 'render target', size: [width, height], format: 'rgba8unorm', usage }));
    },
    dispose: () => memory.free(texture),
  };
}
