export const MAX_CASCADES = 5;
/** One new probe's rays. */
export const MIN_RAY_BUDGET = 512;
export const MAX_RAY_BUDGET = 2097152;

export interface GiSettings {
  /** Metres between the probes of the finest cascade; `null` takes it from the scene's size. */
  readonly spacing: number | null;
  /** `null` for as many as cover the scene. */
  readonly cascades: number | null;
  /** Probe rays a frame. */
  readonly rayBudget: number;
  readonly responseFrames: number;
  readonly tracer: 'auto' | 'triangles' | 'sdf';
  readonly cardCapture: 'raster' | 'trace';
  /** Whether smooth surfaces trace their reflections. */
  readonly reflections: boolean;
  /** Scales what is shown, and not what bounces on. */
  readonly intensity: number;
}

export const DEFAULT_GI_SETTINGS: GiSettings = {
  spacing: null,
  cascades: null,
  rayBudget: 131072,
  responseFrames: 30,
  tracer: 'auto',
  cardCapture: 'raster',
  reflections: true,
  intensity: 1,
};

export interface GiStats {
  /** Probe rays in the last frame, without their shadow rays. 0 at rest. */
  rays: number;
  /** Probes updated in the last frame. */
  probes: number;
  /** Probes that are wanted, and so take turns. */
  liveProbes: number;
  /** Slots in use, of `poolSize`. */
  pooledProbes: number;
  poolSize: number;
  /** The spacing that the page gave, or else the one that was chosen for it. */
  spacing: number;
  cascades: number;
  /** What the last frame traced. */
  tracer: 'triangles' | 'sdf';
}
