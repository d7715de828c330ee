// How a picture gets from the page's one context to a scene's own canvas.
import type { RendererHost } from '../backend.ts';
import type { Device } from './device/device.ts';

/**
 * A canvas keeps the first kind of context that it is asked for. So if its scene changes back end, the picture goes to a
 * twin that lies under it, and the canvas itself stays clear and still takes the input.
 */
function twinOf(host: RendererHost): HTMLCanvasElement {
  const { canvas } = host;
  const twin = (host.twin ??= document.createElement('canvas'));
  Object.assign(twin, { part: canvas.part.value, ariaHidden: 'true' }).style.position = 'absolute';
  canvas.before(twin);
  return twin;
}

export class CanvasOutput {
  #pen: CanvasRenderingContext2D | undefined;

  /** `onCleared` is called if the browser has lost the canvas's pixels. */
  constructor(
    private readonly device: Device,
    private readonly host: RendererHost,
    private readonly onCleared: () => void,
  ) {}

  show(width: number, height: number, draw: () => void): void {
    const { gl, users } = this.device;
    const shared = gl.canvas;
    // Scenes of different sizes would have it made anew in every frame, so it shrinks only for one that is alone.
    const [wide, tall] =
      users.size > 1 ? [Math.max(shared.width, width), Math.max(shared.height, height)] : [width, height];
    if (shared.width !== wide || shared.height !== tall) Object.assign(shared, { width: wide, height: tall });
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    draw();

    const pen = (this.#pen ??= this.#openPen());
    const { canvas } = pen;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // WebGL takes its first row for the bottom one.
    pen.setTransform(1, 0, 0, -1, 0, height);
    pen.globalCompositeOperation = 'copy';
    // A browser that composites in software would filter a flipped picture, though no pixel is scaled.
    pen.imageSmoothingEnabled = false;
    if (!gl.isContextLost()) pen.drawImage(shared, 0, tall - height, width, height, 0, 0, width, height);
  }

  dispose(): void {
    const { host } = this;
    const pen = this.#pen;
    if (!pen) return;
    pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    pen.canvas.removeEventListener('contextrestored', this.onCleared);
    // WebGPU may be next.
    if (pen.canvas === host.canvas) host.webGpuCanvas = () => twinOf(host);
  }

  #openPen(): CanvasRenderingContext2D {
    const { host } = this;
    const pen = (host.canvas.getContext('2d') ?? twinOf(host).getContext('2d')) as CanvasRenderingContext2D;
    pen.canvas.addEventListener('contextrestored', this.onCleared);
    return pen;
  }
}
