#extend "../../../webgpu/passes/extended/extended.wgsl"
#import "./bsdf.wgsl"

// Set while the open sky lights it. Bounced light has only the diffuse light to give it.
var<private> isUnderSky: bool;

// Fibres catch the light that skims the surface from the eye's side. The sky's diffuse light toward and away from the
// lobe's mean direction, of which these are fits, makes a lobe with that same mean.
fn sheenSky(surface: Surface) -> vec3f {
  let roughness = inverseSqrt(sheen.sharpness);
  let cosine = dot(surface.normal, surface.toEye);
  let aside = surface.toEye - surface.normal * cosine;
  let lean = exp2(-2.5 * roughness) * min(0.6 + 0.7 * abs(cosine), 1.0) * inverseSqrt(dot(aside, aside) + 0.25 / sheen.sharpness);
  let mean = surface.normal * (roughness / (0.45 + 1.2 * roughness)) + aside * lean;
  let direction = normalize(mean);
  var ends: mat2x3f;
  if (PANORAMA) {
    let uv = panoramaUv(direction);
    let last = textureNumLayers(blurredPanorama) - 1u;
    ends = mat2x3f(blurredLayer(uv, last), blurredLayer(vec2f(uv.x + 0.5, 1.0 - uv.y), last));
  } else {
    ends = mat2x3f(skyDiffuse(direction), skyDiffuse(-direction));
  }
  return mix(ends[1], ends[0], min(0.5 + 0.75 * length(mean), 1.0));
}

fn environmentLight(surface: Surface, albedo: vec2f, diffuse: vec3f, reflection: vec3f) -> vec3f {
  let under = base_environmentLight(surface, albedo, diffuse, reflection);
  if (onCoat) {
    return under;
  }
  var caught = diffuse;
  if (isUnderSky) {
    caught = sheenSky(surface);
  }
  return under * sheen.passes + sheen.color * sheen.albedo * caught;
}

fn skyLight(surface: Surface, albedo: vec2f) -> vec3f {
  isUnderSky = true;
  return base_skyLight(surface, albedo);
}
