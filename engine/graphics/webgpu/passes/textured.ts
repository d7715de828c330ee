import { MapSet } from '../gpu-scene/map-set.ts';
import code from './textured.wgsl';

/** A material's maps, with the WGSL by which the forward pass reads them. */
export class ForwardMapSet extends MapSet {
  override readonly forwardCode = code;
}
