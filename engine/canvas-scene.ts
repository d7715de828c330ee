import { capture, toBlob } from './graphics/capture.ts';
import { Display } from './graphics/display.ts';
import type { Capture } from './graphics/webgpu/passes/color-buffer.ts';
import type { RayScene } from './rays/ray-scene.ts';
import { raysOf } from './rays/scene-rays.ts';
import { Scene } from './scene/scene.ts';

/** A scene that is drawn on a canvas, for a page that uses the engine without tags. */
export class CanvasScene extends Scene {
  readonly display: Display;

  constructor(canvas: HTMLCanvasElement) {
    super();
    this.display = this.addSystem(new Display(this, canvas));
  }

  /** Ray queries against the world as it is now. */
  get rays(): RayScene {
    return raysOf(this);
  }

  /** Takes a share of the GPU, as soon as loading may begin. */
  open(): void {
    this.display.open();
  }

  /** The current frame as linear radiance. */
  capture(): Promise<Capture> {
    return capture(this);
  }

  toBlob(type: string, quality?: number): Promise<Blob> {
    return toBlob(this, type, quality);
  }
}
