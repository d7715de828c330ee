import type { Viewpoint } from '../../views/viewpoint.ts';
import { structLayout } from '../device/struct-layout.ts';
import code from './frame.wgsl';

// The layouts of frame.wgsl, for the code that fills each part.

export const FRAME = structLayout<
  | 'matrix'
  | 'eye'
  | 'parallel'
  | 'forward'
  | 'center'
  | 'right'
  | 'up'
  | 'preExposure'
  | 'exposure'
  | 'pixelSize'
  | 'skyZenith'
  | 'skyHorizon'
  | 'skyGround'
  | 'skyGlow'
  | 'skyTurn'
  | 'background'
  | 'skyIntensity'
  | 'skyHarmonics'
  | 'sunAtlas'
  | 'lampAtlas'
  | 'suns'
>(code, 'Frame');

export const SUN = structLayout<
  'rows' | 'toLight' | 'radius' | 'radiance' | 'firstTile' | 'cascadeX' | 'cascadeY' | 'cascadeScale' | 'cascadeZ'
>(code, 'Sun');

export const MAX_SUNS = (FRAME.length - FRAME.suns) / SUN.length;
export const MAX_CASCADES = SUN.cascadeY - SUN.cascadeX;

/** The colour buffer holds pre-exposed radiance, and its alpha the share of the background that shows. */
export const RADIANCE_FORMAT = 'rgba16float';
/** Writes the colour, and hides the sky whatever alpha the shader gives. */
export const HIDES_SKY: GPUBlendState = { color: {}, alpha: { srcFactor: 'zero', dstFactor: 'zero' } };
export const DEPTH_FORMAT = 'depth32float';
export const MSAA_SAMPLES = 4;

export function writeCamera(frame: Float32Array, view: Viewpoint): void {
  for (const field of ['matrix', 'eye', 'forward', 'center', 'right', 'up'] as const)
    frame.set(view[field], FRAME[field]);
  frame[FRAME.parallel] = Number(view.parallel);
  frame[FRAME.pixelSize] = 1 / view.width;
  frame[FRAME.pixelSize + 1] = 1 / view.height;
}
