import type { Lease } from '../../assets/lease.ts';
import { LazyModule } from '../../core/lazy-module.ts';
import type { Panorama } from '../../world/panorama.ts';
import type { Display } from '../display.ts';
import type { LazyPart } from '../lazy-parts.ts';

const ON_WEBGPU: LazyPart<boolean> = {
  purpose: 'show its panorama',
  code: new LazyModule(async () => {
    (await import('../webgpu/passes/panorama-textures.ts')).enablePanoramas();
    return true;
  }),
};

const watched = new WeakSet<Display>();

/** The WebGL2 renderer fetches its own code, and keeps its last picture meanwhile. */
async function loadCode(display: Display): Promise<unknown> {
  if ((await display.mayDraw()) === 'webgpu') return ON_WEBGPU.code.load();
  // It may change to WebGPU later, and a new renderer's first picture waits for what has been asked for.
  const ask = (): void => void (display.renderer?.kind === 'webgpu' && display.lazyParts.get(ON_WEBGPU));
  if (!watched.has(display)) display.statusChanged.listen(ask);
  return watched.add(display);
}

/** Holds a panorama back until the display has the code to draw it, without which the sky would be black. */
export function onceDrawable({ value, release }: Lease<Panorama>, display: Display): Lease<Panorama> {
  const code = loadCode(display);
  // A failure is told when both have ended, or the next attempt could join a download that is about to fail.
  const drawable = Promise.allSettled([value, code]).then(async () => (await Promise.all([value, code]))[0]);
  // A holder that lets go at once never looks at it.
  drawable.catch(() => {});
  return { value: drawable, release };
}
