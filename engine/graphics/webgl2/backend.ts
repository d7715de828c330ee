import { missingRenderer, type Backend } from '../backend.ts';

let context: WebGL2RenderingContext | undefined;

/** A browser keeps only some sixteen contexts alive, so all the scenes of a page draw with one. */
async function device(): Promise<WebGL2RenderingContext> {
  if (context?.isContextLost() === false) return context;
  const made = document.createElement('canvas').getContext('webgl2', { antialias: false, depth: false });
  if (!made) throw new Error('this browser has no WebGPU or WebGL2 that it can use');
  return (context = made);
}

export const webGl2: Backend = (host, onLost) => ({
  kind: 'webgl2',
  device,
  async load() {
    // Only a browser that has given a context is asked again after a refusal.
    if (!context) await device();
    const { connect } = await import('./connect.ts').catch(missingRenderer);
    return connect(device, host, onLost);
  },
});
