export const RADIANS_PER_DEGREE = Math.PI / 180;

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

export const lerp = (from: number, to: number, fraction: number): number => from + (to - from) * fraction;
