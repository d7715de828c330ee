export { default as rasterCode } from './raster.wgsl';
export { default as tracedCode } from './traced.wgsl';
export { properties } from './properties.ts';
