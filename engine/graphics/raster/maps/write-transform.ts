import type { Texture } from '../../materials/texture.ts';
import { TRANSFORM } from './map-transform.ts';

/** Writes a `MapTransform` of maps.wgsl over zeros. */
export function writeTransform(data: Float32Array, at: number, map: Texture | undefined): void {
  const [a, b, c, d, e, f] = map?.transform ?? [1, 0, 0, 0, 1, 0];
  const withinPair = 2 * ((map?.uvSet ?? 0) & 1);
  data.set([a, b], at + TRANSFORM.u + withinPair);
  data.set([d, e], at + TRANSFORM.v + withinPair);
  data.set([c, f], at + TRANSFORM.offset);
}
