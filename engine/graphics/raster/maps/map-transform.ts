import { structLayout } from '../struct-layout.ts';
import code from './map-transform.wgsl';

export const TRANSFORM = structLayout<'u' | 'v' | 'offset'>(code, 'MapTransform');
