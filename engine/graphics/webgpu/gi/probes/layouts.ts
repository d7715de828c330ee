import { structLayout } from '../../../raster/struct-layout.ts';
import bindings from './bindings.wgsl';

// The layouts of records.wgsl and bindings.wgsl, for the code that fills or reads each.

const code = bindings.replace(/atomic<(\w+)>/g, '$1');

export const GI = structLayout<
  | 'cascades'
  | 'atlasTexels'
  | 'toTracer'
  | 'cascadeCount'
  | 'frame'
  | 'lightChangedAt'
  | 'geometryChangedAt'
  | 'budget'
  | 'capacity'
  | 'responseFrames'
  | 'intensity'
  | 'leastGlow'
  | 'sunCount'
  | 'shadowedSuns'
  | 'lookStride'
  | 'lookPhase'
  | 'ordered'
  | 'texelCones'
>(code, 'Gi');

export const CASCADE = structLayout<'corner' | 'spacing' | 'middle' | 'wrap' | 'scrolled'>(code, 'Cascade');
export const STAMPS = structLayout(code, 'Stamps');
export const PROBE = structLayout<'cell' | 'state' | 'history'>(code, 'Probe');
export const TEXELS = structLayout<'fast'>(code, 'Texels');
export const TURN = structLayout<'position' | 'spacing' | 'ambient' | 'kind' | 'rayCount' | 'score'>(code, 'Turn');
export const RAY = structLayout<'light' | 'albedo'>(code, 'Ray');
export const OVERALL = structLayout(code, 'Overall');
export const COUNTS = structLayout(code, 'Counts');
export const WORKGROUPS = structLayout<'turns' | 'rows' | 'texels' | 'tiles' | 'rays'>(code, 'Workgroups');
export const TALLY = structLayout<'frame' | 'rays' | 'turns' | 'live' | 'pooled' | 'unsettled' | 'awaited'>(
  code,
  'Tally',
);

// These two end in a list of no fixed length, and are measured up to it.
export const LEDGER = structLayout<'picks'>(code.replace('array<vec2u>', 'vec2u'), 'Ledger');
export const TURNS = structLayout<'count' | 'rayCount' | 'list'>(code.replace('array<Turn>', 'Turn'), 'Turns');

export const RAYS_A_TURN = TEXELS.fast;
