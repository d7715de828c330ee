// What only masked, blended and glass surfaces need.
export { farthestFirst } from '../../raster/see-through/farthest-first.ts';
export { default as casterCode } from '../lights/caster.wgsl?glsl';
