import type { Viewpoint } from '../views/viewpoint.ts';
import { structLayout } from './struct-layout.ts';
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

export function writeCamera(frame: Float32Array, view: Viewpoint): void {
  for (const field of ['matrix', 'eye', 'forward', 'center', 'right', 'up'] as const)
    frame.set(view[field], FRAME[field]);
  frame[FRAME.parallel] = Number(view.parallel);
  frame[FRAME.pixelSize] = 1 / view.width;
  frame[FRAME.pixelSize + 1] = 1 / view.height;
}
