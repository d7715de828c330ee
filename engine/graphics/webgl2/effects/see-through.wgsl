// Glass and blended surfaces, in the order that they are given, and the backdrop of those that refract.
#import "../../raster/see-through/see-through.wgsl"
#import "../../raster/see-through/sorted.wgsl"
#import "../../raster/see-through/halve.wgsl"

// WebGL2 cannot read samples, so this has one of each pixel's.
@group(0) @binding(0) var resolvedDepth: texture_2d<f32>;

// An edge may have given a pixel some of its colour from any side, so the nearest of those around it counts.
fn depthSoFarAt(pixel: vec2u) -> f32 {
  let last = vec2i(textureDimensions(resolvedDepth)) - 1;
  var nearest = textureLoad(resolvedDepth, pixel, 0).r;
  for (var i = 1; i < 9; i += 2) {
    nearest = max(nearest, textureLoad(resolvedDepth, clamp(vec2i(pixel) + vec2i(i % 3, i / 3) - 1, vec2i(0), last), 0).r);
  }
  return nearest;
}
