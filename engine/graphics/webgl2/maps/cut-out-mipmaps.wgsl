// The mipmaps keep each texel's coverage as it is, for minified.wgsl to read.
#import "../../raster/maps/cut-out-mipmaps.wgsl"

const boost = 1.0;

fn boosted(coverage: f32, texel: vec2i, boost: f32) -> f32 {
  return coverage;
}
