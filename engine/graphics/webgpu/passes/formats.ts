/** The colour buffer holds pre-exposed radiance, and its alpha the share of the background that shows. */
export const RADIANCE_FORMAT = 'rgba16float';
/** Writes the colour, and hides the sky whatever alpha the shader gives. */
export const HIDES_SKY: GPUBlendState = { color: {}, alpha: { srcFactor: 'zero', dstFactor: 'zero' } };
export const DEPTH_FORMAT = 'depth32float';
export const MSAA_SAMPLES = 4;
