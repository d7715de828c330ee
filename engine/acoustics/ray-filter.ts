import type { RayFilter } from '../rays/ray-scene.ts';

/** Lets a ray hit every body that blocks sound. */
export const ACOUSTIC: RayFilter = { flag: 'acoustics', ignore: [] };
