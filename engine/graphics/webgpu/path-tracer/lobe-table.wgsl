#import "../../raster/fullscreen.wgsl"
#import "./brdf-sampling.wgsl"
#import "./constants.ts" as constants

const LAST_TEXEL: f32 = constants::LOBE_TABLE_SIDE - 1;
const SAMPLES = 1024u;

// What lobeAlbedo fits, by the root of the cosine and by roughness. The fit's errors would multiply with each bounce.
@fragment
fn integrate(in: Fullscreen) -> @location(0) vec4f {
  let at = floor(in.position.xy) / LAST_TEXEL;
  let cosine = max(at.x * at.x, 1e-3);
  var surface: Surface;
  surface.normal = vec3f(0.0, 0.0, 1.0);
  surface.toEye = vec3f(sqrt(saturate(1.0 - cosine * cosine)), 0.0, cosine);
  surface.roughness = max(at.y, LEAST_ROUGHNESS);
  // Red is then the whole lobe, and green the weight of f90.
  surface.f0 = vec3f(1.0, 0.0, 0.0);
  surface.f90 = vec3f(1.0);
  var sum = vec2f(0.0);
  for (var i = 0u; i < SAMPLES; i++) {
    let toLight = sampleBrdf(surface, 1.0, vec2f((f32(i) + 0.5) / f32(SAMPLES), fract(f32(i) * 0.618034)));
    sum += reflected(surface, toLight).rg / max(brdfPdf(surface, 1.0, toLight), 1e-20);
  }
  return vec4f(sum.r - sum.g, sum.g, 0.0, 0.0) / f32(SAMPLES);
}
