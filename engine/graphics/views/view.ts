import * as mat4 from '../../core/mat4.ts';
import type { Mat4, Mat4Like } from '../../core/mat4.ts';
import { halfHeightAt, rigidPose, type Camera } from '../../world/camera.ts';

/** A rectangle of a render target, in whole pixels from its top left corner. */
export type Viewport = readonly [x: number, y: number, width: number, height: number];

/** One camera's part of a picture. */
export interface RenderView {
  /** A rigid transform to world space, which looks along its -Z. */
  readonly pose: Mat4Like;
  /**
   * From the pose's space to clip space, with reversed depth: 1 at the near plane and 0 at the far one. It may be
   * off-axis, oblique or orthographic, but it may not mirror the picture.
   */
  readonly projection: Mat4Like;
  readonly viewport: Viewport;
  /** What is drawn in its place and then upscaled over time: smaller, and shifted by `jitter` of its own pixels. */
  readonly drawn?: RenderView & { readonly jitter: readonly number[] };
}

/**
 * A symmetric projection, from the tangents of half its field of view. Reversed depth spreads a float's precision
 * evenly (Reed, "Depth precision visualized", 2015), so `far` may be infinite.
 */
export function perspective(tanX: number, tanY: number, near: number, far: number): Mat4 {
  const scale = near / (far - near);
  return [1 / tanX, 0, 0, 0, 0, 1 / tanY, 0, 0, 0, 0, scale, -1, 0, 0, near + scale * near, 0];
}

/** A symmetric parallel projection, from half its width and height. */
function orthographic(x: number, y: number, near: number, far: number): Mat4 {
  const scale = 1 / (far - near);
  return [1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, scale, 0, 0, 0, far * scale, 1];
}

/** The view of a camera that fills a whole render target. */
export function cameraView({ node, lens }: Camera, width: number, height: number): RenderView {
  const { near, far } = lens;
  const y = halfHeightAt(lens, 1);
  const project = lens.halfHeight ? orthographic : perspective;
  return {
    pose: rigidPose(mat4.identity(), node),
    projection: project((y * width) / height, y, near, far > near ? far : Infinity),
    viewport: [0, 0, width, height],
  };
}
