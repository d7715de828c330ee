#import "../fullscreen.wgsl"
#import "./panorama-mapping.wgsl"

@group(0) @binding(0) var panorama: texture_2d<f32>;
@group(0) @binding(1) var trilinear: sampler;

override ROUGHNESS: f32;

const SAMPLES = 160u;
const GOLDEN_ANGLE = 2.39996323;

fn panoramaTurn() -> f32 {
  return 0.0;
}

// Prefilters the panorama for image-based lighting (IBL).
// The result is the panorama under a GGX lobe seen head on (Karis, "Real shading in Unreal Engine 4", 2013), each sample read from
// the level of its own size (Křivánek and Colbert, "Real-time shading with filtered importance sampling", 2008).
// At roughness 1 the lobe is exactly a cosine.
@fragment
fn blur(in: Fullscreen) -> @location(0) vec4f {
  let normal = panoramaDirection(in.uv);
  let east = normalize(vec3f(-normal.z, 0.0, normal.x));
  let frame = mat3x3f(east, cross(normal, east), normal);
  let a2 = pow(ROUGHNESS, 4.0);
  let texelAngle = 3.14159265 / f32(textureDimensions(panorama).y);
  // Half vectors past 45° reflect below the horizon, so only this share of them is drawn.
  let share = 1.0 / (1.0 + a2);
  var total = vec4f(0.0);
  for (var i = 0u; i < SAMPLES; i++) {
    let u = share * (f32(i) + 0.5) / f32(SAMPLES);
    let halfCosineSquared = (1.0 - u) / (1.0 + (a2 - 1.0) * u);
    let cosine = 2.0 * halfCosineSquared - 1.0;
    let turn = f32(i) * GOLDEN_ANGLE;
    let direction = frame * vec3f(vec2f(cos(turn), sin(turn)) * sqrt(saturate(1.0 - cosine * cosine)), cosine);
    let spread = 1.0 + (a2 - 1.0) * halfCosineSquared;
    let solidAngle = 12.566371 * spread * spread * share / (a2 * f32(SAMPLES));
    // Half a level more hides the pattern of the samples around a sun.
    let level = log2(sqrt(solidAngle) / texelAngle) + 0.5;
    total += vec4f(textureSampleLevel(panorama, trilinear, panoramaUv(direction), level).rgb, 1.0) * cosine;
  }
  return total / total.w;
}
