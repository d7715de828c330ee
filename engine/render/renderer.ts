import type { Camera } from '../world/camera.ts';
import type { World } from '../world/world.ts';
import type { Look } from './look.ts';
export class Renderer {
  gpuTime = {};
  gpuBytes = 0;
  constructor(
    readonly device: GPUDevice,
    readonly canvas: HTMLCanvasElement,
    readonly world: World,
    readonly report: (level: 'error' | 'warning', message: string) => void,
  ) {}
  draw(_c: Camera, _l: Look, _w: number, _h: number): boolean {
    return false;
  }
  async settled(): Promise<void> {}
  declare readRadiance: () => Promise<{ width: number; height: number; data: Float32Array }>;
  declare readShown: () => Promise<ImageData>;
  dispose(): void {}
}
