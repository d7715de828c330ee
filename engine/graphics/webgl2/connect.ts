import type { Renderer, RendererHost } from '../backend.ts';
import { openDevice } from './device/device.ts';
import { WebGl2Renderer } from './renderer.ts';

export async function connect(
  context: () => Promise<WebGL2RenderingContext>,
  host: RendererHost,
  onLost: (message: string) => void,
): Promise<() => Renderer> {
  const device = await openDevice(context);
  return () => new WebGl2Renderer(device, host, onLost);
}
