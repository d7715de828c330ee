import { missingRenderer, type Backend } from '../backend.ts';
import { isLamp } from '../lights/chosen-lights.ts';
import { acquireGpu } from './device/device.ts';
import { SHAPES } from '../raster/scene/lazy-shapes.ts';
import { TEXTURES } from './lazy-textures.ts';
import { LAMPS } from './passes/lazy-lamps.ts';

export const webGpu: Backend = (host, onLost) => {
  const lease = acquireGpu(onLost);
  return {
    kind: 'webgpu',
    device: lease.device,
    async load() {
      const loading = navigator.gpu && import('./renderer.ts');
      // The renderer would ask for these too, but a round trip later.
      const { lights, bodies } = host.scene.world;
      if (navigator.gpu && [...lights].some(isLamp)) host.lazyParts.get(LAMPS);
      if (navigator.gpu && [...bodies].some(({ geometry }) => geometry.kind !== 'mesh')) host.lazyParts.get(SHAPES);
      const [device] = await Promise.all([lease.device(), loading?.catch(() => undefined)]);
      const { WebGpuRenderer } = await loading.catch(missingRenderer);
      return () => new WebGpuRenderer(device, host);
    },
    expectTextures: () => void (navigator.gpu && host.lazyParts.get(TEXTURES)),
    release: () => lease.release(),
  };
};
