import type { Vec3Like } from '../../core/vec3.ts';
import type { Exposure } from '../exposure/exposure.ts';
import type { Look } from '../look.ts';
import type { Viewpoint } from '../views/viewpoint.ts';

/** What either back end knows of the view that it is drawing. */
export interface RasterFrame {
  readonly look: Look;
  readonly exposure: Exposure;
  readonly origin: Vec3Like;
  readonly viewpoint: Viewpoint;
  /** The `Frame` of frame.wgsl. */
  readonly uniforms: Float32Array;
  /** The view's colour buffer, and what radiance is multiplied by as it is stored there. */
  readonly color: { readonly preExposure: number };
}
