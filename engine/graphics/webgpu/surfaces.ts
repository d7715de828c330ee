import type { GpuMemory } from './device/memory.ts';

/** Where a render target's pixels go. */
export interface Surface {
  /** The texture to draw this frame into. */
  textureFor(width: number, height: number): GPUTexture;
  dispose(): void;
}

export function canvasSurface(device: GPUDevice, canvas: HTMLCanvasElement): Surface {
  const context = canvas.getContext('webgpu');
  if (!context) throw new Error('its canvas cannot show WebGPU');
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  return {
    textureFor(width, height) {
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
