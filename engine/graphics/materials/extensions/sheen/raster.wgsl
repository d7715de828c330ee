#extend "../../../webgpu/passes/extended/extended.wgsl"
#import "./bsdf.wgsl"

// Bounced light has only the diffuse light to give it.
fn environmentLight(surface: Surface, albedo: vec2f, diffuse: vec3f, reflection: vec3f) -> vec3f {
  let under = base_environmentLight(surface, albedo, diffuse, reflection);
  return select(under * sheen.passes + sheen.color * sheen.albedo * diffuse, under, onCoat);
}

// With its weight last.
fn sheenTap(direction: vec3f, weight: f32) -> vec4f {
  if (PANORAMA) {
    return vec4f(blurredLayer(panoramaUv(direction), 2u), 1.0) * weight;
  }
  return vec4f(mix(gradientSky(direction), skyDiffuse(direction), 0.6), 1.0) * weight;
}

// Fibres catch the light that skims the surface, so the sky is read in a ring, at about the lobe's mean height.
fn skyLight(surface: Surface, albedo: vec2f) -> vec3f {
  let under = base_skyLight(surface, albedo);
  if (onCoat) {
    return under;
  }
  let cosine = dot(surface.normal, surface.toEye);
  let rise = 0.6 * pow(sheen.sharpness, -0.3) + 0.1 * (1.0 - abs(cosine));
  let up = surface.normal * rise;
  let aside = unit(cross(surface.normal, surface.toEye + vec3f(1e-4, 2e-4, 3e-4))) * sqrt(1.0 - rise * rise);
  let back = cross(aside, surface.normal);
  let sideWeight = sheenLobe(surface, up + aside) + 1e-20;
  let sum = sheenTap(up + back, sheenLobe(surface, up + back)) + sheenTap(up - back, sheenLobe(surface, up - back))
    + sheenTap(up + aside, sideWeight) + sheenTap(up - aside, sideWeight);
  return under + sheen.color * sheen.albedo * (sum.rgb / sum.a - skyDiffuse(surface.normal));
}
