#import "../../../raster/lights/tint-caster.wgsl"
#import "./maps.wgsl"

@group(0) @binding(2) var depths: texture_depth_2d_array;

fn beforeOpaque(texel: vec4f) -> f32 {
  return texel.z - depthsUnderTint(depths, vec2i(texel.xy - vec2f(0.0, draw.tintTop))).x;
}
