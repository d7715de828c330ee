// https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_transmission
export { default as rasterCode } from './raster.wgsl';
export { default as tracedCode } from './traced.wgsl';

/** Its factor and its map are core properties, since shadows and bounced light read them too. */
export const properties = {};
