// What only masked, blended and glass surfaces need.
export { farthestFirst } from '../../raster/see-through/farthest-first.ts';
export { default as casterCode } from '../../raster/lights/shadow-caster.wgsl?glsl';
