// What only masked, blended and glass surfaces need.
export { castersOf } from './casters.ts';
export { farthestFirst } from './farthest-first.ts';
