export { properties } from './properties.ts';
export const [rasterCode, tracedCode] = ['', ''];
