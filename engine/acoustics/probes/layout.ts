import type { Box } from '../../core/box.ts';

/** A scene that would need more probes gets a wider spacing, or with one written is refused. */
export const MAX_PROBES = 20_000;

/** The energy tracer needs this many metres between a probe and any surface. */
export const PROBE_CLEARANCE = 0.2;

/** The pathing graph: where the probes are, and which of them see each other. It is plain data that never changes. */
export interface ProbeLayout {
  readonly count: number;
  /** There are three numbers for each probe, in world space. */
  readonly positions: Float64Array;
  /** The metres that each probe is meant to be from its neighbours. That is more in the open. */
  readonly spacings: Float32Array;
  /**
   * Compressed rows: probe `i` sees `targets[offsets[i]]` up to `targets[offsets[i + 1]]`. Each edge is in both rows.
   */
  readonly offsets: Uint32Array;
  readonly targets: Uint32Array;
  /** The length of each edge, in metres. */
  readonly weights: Float32Array;
}

export interface LayoutSettings {
  /** The metres between the probes of a room, or `null` to choose them automatically. */
  readonly spacing: number | null;
  /** Probes stay inside this box. With `null` they cover all the geometry. */
  readonly bounds: Readonly<Box> | null;
}

export const NO_PROBES: ProbeLayout = {
  count: 0,
  positions: new Float64Array(),
  spacings: new Float32Array(),
  offsets: new Uint32Array(1),
  targets: new Uint32Array(),
  weights: new Float32Array(),
};
