#extend "../../raster/shading/textured.wgsl"
#import "./minified.wgsl"
#import "../../raster/maps/cut-out.wgsl"

// For a browser in which a shader cannot choose its samples. What is smooth and thin keeps all of a pixel or none, as its
// first sample does, so that layers still add up.
@fragment
fn ditheredCutOut(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let seen = minified(in.uvs, in.color.a, instanceMaterial(in.instance).alphaCutoff);
  let isSmooth = fwidth(seen.covered) < 0.2 && seen.far == 1.0;
  let cut = cutOutOf(in, front);
  return vec4f(cut.color.rgb, select(mix(cut.color.a, seen.covered, seen.far), f32(cut.samples & 1u), isSmooth));
}
