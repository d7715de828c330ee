import { LazyModule } from '../../core/lazy-module.ts';
import type { Display } from '../display.ts';
import type { LazyPart } from '../lazy-parts.ts';

const ON_WEBGPU: LazyPart<boolean> = {
  purpose: 'show its panorama',
  code: new LazyModule(async () => {
    (await import('../webgpu/passes/panorama-textures.ts')).enablePanoramas();
    return true;
  }),
};

const expecting = new WeakSet<Display>();

/** Fetches WebGPU's code for panoramas whenever WebGPU draws a display. The WebGL2 renderer fetches its own. */
export function expectPanoramas(display: Display): void {
  const ask = (): void => void (display.renderer?.kind === 'webgpu' && display.lazyParts.get(ON_WEBGPU));
  if (!expecting.has(display)) display.statusChanged.listen(ask);
  expecting.add(display);
  ask();
}
