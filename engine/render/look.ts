import type { Vec3 } from '../core/vec3.ts';
import type { Panorama } from '../world/texture.ts';

// Shaders know these by their index.
export const VIEWS = ['lit', 'direct', 'albedo', 'normals', 'reference', 'sdf'] as const;
export const TONE_MAPPINGS = ['neutral', 'agx', 'none'] as const;

export type View = (typeof VIEWS)[number];
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

/** A linear colour, a panorama, or `null` for soft daylight. */
export type Sky = Readonly<Vec3> | Panorama | null;

/** How a world is shown. */
export interface Look {
  readonly sky: Sky;
  readonly skyIntensity: number;
  readonly exposure: number;
  readonly toneMapping: ToneMapping;
  readonly view: View;
}

export const DEFAULT_LOOK: Look = { sky: null, skyIntensity: 1, exposure: 1, toneMapping: 'neutral', view: 'lit' };
