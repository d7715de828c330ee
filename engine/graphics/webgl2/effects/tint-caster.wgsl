// Here a tint's alpha is the depth of the glass nearest the light, and `tintTop` is the layer of the atlas.
#import "../../raster/lights/tint-caster.wgsl"

@group(0) @binding(0) var depths: texture_depth_2d_array;

fn beforeOpaque(texel: vec4f) -> f32 {
  let at = 2.0 * texel.xy / vec2f(textureDimensions(depths));
  return select(0.0, texel.z, shadowTap(depths, i32(draw.tintTop), at.x, at.y, texel.z, 0.0) > 0.0);
}
