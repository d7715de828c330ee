// The importer adds a tracer.
#import "./emitters.wgsl"

// The direction and length of the shadow ray for a sample, from `start`, which is `lift` away from where it was drawn.
// It ends clear of the emitter, which a tracer that thickens surfaces would graze long before.
fn shadowRayTo(drawn: AreaSample, start: vec3f, lift: vec3f) -> vec4f {
  let way = drawn.toLight * drawn.far - lift;
  let clear = way + drawn.facing * traceClearance(start + way);
  return vec4f(clear, dot(clear, clear)) * inverseSqrt(dot(clear, clear) + 1e-30);
}
