import type { Box } from '../core/box.ts';

export const MIN_RESOLUTION = 4;
/** A cube of this many samples fills the largest buffer that every device can bind. */
export const MAX_RESOLUTION = 256;

export interface ProxySettings {
  /** Voxels along the grid's longest side. */
  resolution: number;
  /** How many voxels any part may drift before the SDF is refreshed. */
  motion: number;
  /** Seconds of the scene's time from the start of one check of the scene to the next. */
  interval: number;
  /** Whether a grid without `bounds` is fitted again when something leaves it. */
  refit: boolean;
  /** The grid, in world space. With `null` it is fitted to the scene. */
  bounds: Readonly<Box> | null;
  /** Seconds after which a build forfeits its turn. With `null` it grows with the resolution. */
  timeout: number | null;
}

export const DEFAULT_SETTINGS: Readonly<ProxySettings> = {
  resolution: 64,
  motion: 0.5,
  interval: 0.25,
  refit: true,
  bounds: null,
  timeout: null,
};

/** Enough for a furnished building on a software adapter. */
export const timeoutOf = ({ timeout, resolution }: ProxySettings): number =>
  timeout ?? 60 * Math.max(1, (resolution / 64) ** 2);

/** The same for settings that give the same grid. */
export const gridKey = ({ resolution, bounds }: ProxySettings): string => `${resolution} ${bounds}`;

const isBox = (box: Readonly<Box>): boolean =>
  box.length === 6 && box.every(Number.isFinite) && [0, 1, 2].every((axis) => box[axis] < box[axis + 3]);

export function checkSettings({ resolution, motion, interval, bounds, timeout }: ProxySettings): void {
  const expect = (holds: boolean, name: string, value: unknown, expected: string): void => {
    if (!holds) throw new RangeError(`${name} is ${value}: expected ${expected}`);
  };
  const inRange = Number.isInteger(resolution) && resolution >= MIN_RESOLUTION && resolution <= MAX_RESOLUTION;
  expect(inRange, 'resolution', resolution, `a whole number from ${MIN_RESOLUTION} to ${MAX_RESOLUTION}`);
  expect(motion >= 0, 'motion', motion, 'a number of at least 0');
  expect(interval >= 0, 'interval', interval, 'a number of at least 0');
  expect(!bounds || isBox(bounds), 'bounds', bounds, 'six numbers, a low corner and then a high one');
  expect(timeout === null || timeout >= 0, 'timeout', timeout, 'a number of at least 0');
}
