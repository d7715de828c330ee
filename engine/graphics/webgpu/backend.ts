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
      // A visitor whose WebGPU does not work should fetch none of its code. Models wait for the device too.
      const device = await lease.device();
      // The renderer would ask for these too, but a round trip later.
      const { lights, bodies } = host.scene.world;
      if ([...lights].some(isLamp)) host.lazyParts.get(LAMPS);
      if ([...bodies].some(({ geometry }) => geometry.kind !== 'mesh')) host.lazyParts.get(SHAPES);
      const { WebGpuRenderer } = await import('./renderer.ts').catch(missingRenderer);
      return () => new WebGpuRenderer(device, host);
    },
    expectTextures: () => void host.lazyParts.get(TEXTURES),
    release: () => lease.release(),
  };
};
