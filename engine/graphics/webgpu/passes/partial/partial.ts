// What only masked, blended and glass surfaces need.
export { castersOf } from './casters.ts';
export { farthestFirst } from '../../../raster/see-through/farthest-first.ts';
