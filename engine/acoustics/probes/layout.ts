import type { Box } from '../../core/box.ts';

/** A scene that would need more probes gets a wider spacing, or with one written is refused. */
export const MAX_PROBES = 20_000;

/** The energy tracer needs this many metres between a probe and any surface. */
export const PROBE_CLEARANCE = 0.2;

/** Where the probes are, and which of them see each other. It is plain data, and never changes once made. */
export interface ProbeLayout {
  readonly count: number;
  /** Three a probe, in world space. */
  readonly positions: Float64Array;
  /** In metres: how far each is meant to be from its neighbours. It is larger in the open. */
  readonly spacings: Float32Array;
  /** Compressed rows: probe `i` sees `targets[offsets[i]]` up to `targets[offsets[i + 1]]`. Each edge is in both rows. */
  readonly offsets: Uint32Array;
  readonly targets: Uint32Array;
  /** The length of each edge, in metres. */
  readonly weights: Float32Array;
}

export interface LayoutSettings {
  /** In metres, between the probes of a room; `null` for automatic. */
  readonly spacing: number | null;
  /** `null` for all the geometry. */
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
