import type { PosedPrimitive } from '../../../animation/posed-primitive.ts';
import { LazyModule } from '../../../core/lazy-module.ts';
import type { LazyPart, LazyParts } from '../../lazy-parts.ts';
import { EXTENSIONS } from '../../materials/extensions/extensions.ts';
import type { Device } from '../device/device.ts';
import type { Batch, MaterialShading } from './types.ts';

const part = <T>(purpose: string, load: () => Promise<T>): LazyPart<T> => ({ purpose, code: new LazyModule(load) });

const PARTIAL = part('sort its see-through surfaces or thin their shadows', () => import('./partial.ts'));
const EXTENDING = part('draw the extensions of its materials', () => import('../maps/extended.ts'));
const POSING = part('bend its skins and morph targets', () => import('./posing.ts'));
export const TEXTURES = part('draw its textures', async () => (await import('../maps/map-set.ts')).MapSet);

export class NoMaps implements MaterialShading {
  readonly key = '';
  readonly parts = [];
  /** A shader must be given all that it names, even in a branch that it never takes. */
  readonly casterParts = [
    'vec4 $colorTexel(vec4 e){return vec4(1);}\n_Material $withMaps(_Material e,_MapUvs t){return e;}',
  ];
  readonly resources = [];

  dispose(): void {}
}

/** Asks for all the code that draws a batch, and returns whether it is here. Until then the batch is drawn plainer. */
export function completeBatch(batch: Batch, parts: LazyParts, device: Device): boolean {
  const { style } = batch;
  const primitive = batch.primitive as Partial<PosedPrimitive>;
  const extensions = style.extensions.map((name) => parts.get(EXTENSIONS[name]));
  const extending = extensions.length > 0 && parts.get(EXTENDING);
  if (extending && !extensions.includes(null)) batch.extended ??= extending.extendMaterial(device, batch);
  const posing = primitive.pose && parts.get(POSING);
  if (posing) posing.makePosed(device, batch.buffers, primitive as PosedPrimitive);
  const has = [
    style.coverage === 'opaque' || (batch.partial = parts.get(PARTIAL)),
    !extensions.length || batch.extended,
    posing !== null,
  ];
  return has.every(Boolean);
}
