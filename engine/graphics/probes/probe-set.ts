// Settled probes as plain arrays, which either back end can fill and use. See lattice.ts for the numbers named here.

/** The texels along a side of a probe's map of depths, and of its map of radiance. */
export const DEPTH_SIDE = 16;
export const RADIANCE_SIDE = 9;

/** How many numbers a probe has in each of a set's longer arrays. */
export const HARMONICS_LENGTH = 27;
export const DEPTHS_LENGTH = 3 * DEPTH_SIDE * DEPTH_SIDE;
export const RADIANCE_LENGTH = 3 * RADIANCE_SIDE * RADIANCE_SIDE;

/** The most probes in a set. */
export const MAX_PROBES = 65536;

/**
 * Probe `i` has the `i`th run of numbers in each array. They come in any order, and no two share a lattice point.
 *
 * Its place in the world, on each axis, is `(point + LATTICE_SHIFT + shift * SHIFT_STEP) * spacing * 2 ** cascade`.
 *
 * Its light is the linear radiance that reaches it from the sky, from lit surfaces and from weak emitters, after all
 * bounces. That leaves out what comes straight from suns, lamps and strong emitters, and is not scaled by `intensity`.
 *
 * Its maps are octahedral, row after row, with three numbers to a texel. With `z = 1 - |u| - |v|`, a texel looks from the
 * probe along `(u + sign(u) * min(z, 0), v + sign(v) * min(z, 0), z)` in world axes. For depths `u` is
 * `(column + 0.5) / 8 - 1`. For radiance it is `column / 4 - 1`, which puts the outer texels on the map's edges. `v` is
 * the same of the row.
 */
export interface ProbeSet {
  /** Metres between the lattice points of cascade 0. */
  readonly spacing: number;
  readonly count: number;
  /** From 0 to `MAX_CASCADES - 1`. */
  readonly cascades: Uint8Array;
  /** Three whole numbers, counted from the world's origin. Far from that they outgrow 32 bits. */
  readonly points: Float64Array;
  /** Three counts of `SHIFT_STEP`. */
  readonly shifts: Int8Array;
  /** 1, or 0 for a dead probe: one that is inside a solid, lights nothing, and has zeros in the arrays below. */
  readonly alive: Uint8Array;
  /** 1 for a probe that has had enough rays to light other probes, but should have more once it lights a pixel. */
  readonly rough: Uint8Array;
  /**
   * Nine terms, each as red, green and blue. A term is the mean over the sphere of the radiance from the unit direction
   * `(x, y, z)` times, in turn, `1, x, y, z, xy, yz, zx, x² - y², 3z² - 1`. A white Lambert surface shows the sum of
   * the terms, each times that function of its normal and times `1, 2, 2, 2, 3.75, 3.75, 3.75, 0.9375, 0.3125`.
   */
  readonly harmonics: Float32Array;
  /**
   * For each texel, in 255ths: the mean and the standard deviation of its rays' lengths, in the spacings of the probe's
   * cascade, each ray clamped to `FARTHEST`, over `FARTHEST`; and the share of its rays that reach the sky.
   */
  readonly depths: Uint8Array;
  /** Each texel's mean radiance, for rough reflections. It is `null` from a back end that keeps only harmonics. */
  readonly radiance: Float32Array | null;
  /**
   * Harmonics of the light that comes straight from strong emitters, for a back end that does not sample those at each
   * pixel. It is `null` in a scene that has none.
   */
  readonly emitted: Float32Array | null;
}

/** A set of dead probes at the origin, to be filled in. */
export function createProbeSet(spacing: number, count: number, hasRadiance: boolean, hasEmitted = false): ProbeSet {
  return {
    spacing,
    count,
    cascades: new Uint8Array(count),
    points: new Float64Array(3 * count),
    shifts: new Int8Array(3 * count),
    alive: new Uint8Array(count),
    rough: new Uint8Array(count),
    harmonics: new Float32Array(HARMONICS_LENGTH * count),
    depths: new Uint8Array(DEPTHS_LENGTH * count),
    radiance: hasRadiance ? new Float32Array(RADIANCE_LENGTH * count) : null,
    emitted: hasEmitted ? new Float32Array(HARMONICS_LENGTH * count) : null,
  };
}
