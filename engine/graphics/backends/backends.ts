import type { Backend, BackendName } from '../backend.ts';
import { webGl2 } from '../webgl2/backend.ts';
import { webGpu } from '../webgpu/backend.ts';

/** The back ends that a display tries in turn, for each choice that a page can make. */
export const BACKENDS: Record<BackendName | 'auto', readonly Backend[]> = {
  auto: [webGpu, webGl2],
  webgpu: [webGpu],
  webgl2: [webGl2],
};
