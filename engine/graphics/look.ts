import type { Vec3 } from '../core/vec3.ts';
import type { Panorama } from '../world/panorama.ts';

export const VIEWS = [
  'lit',
  'direct',
  'albedo',
  'normals',
  'indirect',
  'probes',
  'reference',
  'sdf',
  'bricks',
  'cards',
  'clusters',
] as const;
export const TONE_MAPPINGS = ['neutral', 'agx', 'none'] as const;

export type View = (typeof VIEWS)[number];
export type ToneMapping = (typeof TONE_MAPPINGS)[number];

/** The views that show the light of the sky or of probes. */
export const AMBIENT_VIEWS: readonly View[] = ['lit', 'indirect', 'probes'];
/** The views whose pictures are of light, and so are exposed and tone mapped. */
export const LIGHT_VIEWS: readonly View[] = [...AMBIENT_VIEWS, 'direct', 'reference'];

/** A linear colour, a panorama, or `null` for soft daylight. */
export type Sky = Readonly<Vec3> | Panorama | null;

/** A linear colour, and its alpha if that is under 1. */
export type LookColor = readonly [r: number, g: number, b: number, alpha?: number];

/** How a world is shown. */
export interface Look {
  readonly sky: Sky;
  readonly skyIntensity: number;
  /** Degrees about Y. */
  readonly skyRotation?: number;
  /** What shows behind things in place of the sky, with no exposure or tone mapping. */
  readonly background?: LookColor | null;
  readonly groundShadow?: number;
  readonly bloom?: number;
  /** Metres at which half of a thing is lost. */
  readonly fog?: number | 'off';
  /** The radiance of the fog. Left out, it is the background's, or that of the sky's horizon. */
  readonly fogColor?: LookColor | null;
  /** `null` is 1, unless a model's lights would burn the picture out. */
  readonly exposure: number | 'auto' | null;
  readonly toneMapping: ToneMapping;
  readonly view: View;
}

export const DEFAULT_LOOK: Look = { sky: null, skyIntensity: 1, exposure: null, toneMapping: 'neutral', view: 'lit' };
