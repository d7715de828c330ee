export const properties = {};
export const [rasterCode, tracedCode] = ['', ''];
