#import "../../raster/maps/extended.wgsl"

// bound-maps.ts declares the textures, and replaces this.
fn sampleSlot(slot: u32, uv: vec2f) -> vec4f {
  return vec4f(1.0);
}
