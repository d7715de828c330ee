import { LazyModule } from '../../core/lazy-module.ts';
import type { LazyPart } from '../lazy-parts.ts';
import type { MapCode } from './gpu-scene/batches.ts';
import { PARTIAL } from './passes/lazy-partial.ts';

/** A scene with no texture never fetches the code that uploads images, makes their mipmaps and samples them. */
export const TEXTURES: LazyPart<MapCode> = {
  purpose: 'draw its textures',
  code: new LazyModule(async () => {
    // A masked texture would otherwise wait one round trip more for its shadow.
    const [{ ForwardMapSet }] = await Promise.all([import('./passes/textured.ts'), PARTIAL.code.load()]);
    return ForwardMapSet;
  }),
};
