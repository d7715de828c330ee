// Draws a masked surface whose colour map has clear parts, by turning its coverage into samples.
#extend "../shading/textured.wgsl"
#import "./minified.wgsl"

const SAMPLES = 4u;

struct CutOut {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}

// Alpha to coverage would give every layer of a tree the same samples, so that the layers never added up. This is
// constant over a flat leaf, and unrelated for leaves that face other ways or lie a pixel's width apart.
fn layerPhase(in: DetailedFragment) -> f32 {
  let normal = select(unit(cross(dpdy(in.fromEye), dpdx(in.fromEye))), unit(in.normal), dot(in.normal, in.normal) > 0.0);
  // In powers of two, so that it holds still as the camera moves (Wyman and McGuire, "Hashed alpha testing", 2017).
  let pixel = exp2(floor(log2(max(pixelWidthAt(dot(in.fromEye, frame.forward)), 1e-20))));
  return fract(dot(normal, (frame.eye + in.fromEye) * 0.618034 / pixel + vec3f(7.3, 5.9, 3.1)));
}

fn cutOutOf(in: DetailedFragment, front: bool) -> CutOut {
  let seen = minified(in.uvs, in.color.a, instanceMaterial(in.instance).alphaCutoff);
  let far = seen.far;
  // Interleaved gradient noise (Jimenez, "Next generation post processing in Call of Duty", 2014).
  let noise = fract(52.9829189 * fract(dot(in.pixel.xy, vec2f(0.06711056, 0.00583715))));
  let start = noise + f32(SAMPLES) * layerPhase(in);
  let color = shade(in, front);
  // Where coverage changes much from pixel to pixel, its rounding evens out by itself, and noise would only fray type.
  let dither = far * (1.0 - smoothstep(0.2, 0.45, fwidth(seen.covered)));
  let count = u32(mix(color.a, seen.covered, far) * f32(SAMPLES) + mix(0.5, 0.999 - 0.998 * fract(start), dither));
  let run = ((1u << count) - 1u) << ((SAMPLES - u32(start) % SAMPLES) * u32(far > 0.0));
  return CutOut(color, run | (run >> SAMPLES));
}

@fragment
fn cutOutFragment(in: DetailedFragment, @builtin(front_facing) front: bool) -> CutOut {
  return cutOutOf(in, front);
}
