// The ways from a scene's picture back to a script, which load when one first asks.
import type { Scene } from '../scene/scene.ts';
import type { Capture, TargetReader } from './backend.ts';
import { Display } from './display.ts';
import { lostSoon } from './lost-soon.ts';

/** Draws, and reads the result back. If the device is lost or the picture corrected meanwhile, it does so again. */
async function drawAndRead<T>(scene: Scene, read: (reader: TargetReader) => Promise<T>): Promise<T> {
  const display = scene.system(Display);
  for (let corrected = false; ;) {
    await scene.wake();
    const { renderer } = display;
    if (!renderer) {
      throw new Error(`There is no picture to read. ${display.unavailable ?? 'The scene is not in a page.'}`);
    }
    const reader = await renderer.reader(renderer.canvas);
    if (renderer !== display.renderer) continue;
    if (!display.hasSize) throw new Error('There is no picture to read: the scene has no size.');
    scene.reading = true;
    try {
      display.draw(scene.camera);
    } finally {
      scene.reading = false;
    }
    const result = renderer.checked(() => read(reader));
    result.catch(() => undefined);
    if (!corrected && (corrected = await display.corrected())) continue;
    try {
      return await result;
    } catch (error) {
      await lostSoon(renderer);
      if (renderer === display.renderer) throw error;
    }
  }
}

export const capture = (scene: Scene): Promise<Capture> => drawAndRead(scene, (reader) => reader.readRadiance());

export async function toBlob(scene: Scene, type: string, quality?: number): Promise<Blob> {
  const pixels = await drawAndRead(scene, (reader) => reader.readPixels());
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.putImageData(pixels, 0, 0);
  // A JPEG has no alpha, and the browser would put what is clear on black.
  if (/^image\/jpeg$/i.test(type)) {
    context.globalCompositeOperation = 'destination-over';
    context.fillStyle = 'white';
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
  return canvas.convertToBlob({ type, quality });
}
