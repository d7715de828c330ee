#extend "../../../raster/maps/extended.wgsl"
#import "./bsdf.wgsl"

// Set while the open sky lights it. Bounced light has only the diffuse light to give it.
var<private> isUnderSky: bool;

// The panorama's second band of spherical harmonics, as a quadratic form.
fn secondBand(d: vec3f) -> vec3f {
  let squares = mat3x4f(frame.skyHarmonics[4], frame.skyHarmonics[5], frame.skyHarmonics[6]) * (d * d);
  return (squares + mat3x4f(frame.skyHarmonics[7], frame.skyHarmonics[8], frame.skyHarmonics[9]) * (d * d.yzx)).rgb;
}

// Fibres catch the light that skims the surface from the eye's side. So wide a lobe needs only the sky's first
// harmonics, and its own mean direction, of which these are fits.
fn sheenSky(surface: Surface) -> vec3f {
  let roughness = inverseSqrt(sheen.sharpness);
  let cosine = dot(surface.normal, surface.toEye);
  let aside = surface.toEye - surface.normal * cosine;
  let lean = exp2(-2.5 * roughness) * min(0.6 + 0.7 * abs(cosine), 1.0) * inverseSqrt(dot(aside, aside) + 0.25 / sheen.sharpness);
  let mean = surface.normal * (roughness / (0.45 + 1.2 * roughness)) + aside * lean;
  if (!PANORAMA) {
    let direction = normalize(mean);
    return mix(skyDiffuse(-direction), skyDiffuse(direction), min(0.5 + 0.75 * length(mean), 1.0));
  }
  let turn = vec2f(cos(2.0 * PI * frame.skyTurn), sin(2.0 * PI * frame.skyTurn));
  let unturn = mat3x3f(turn.x, 0.0, turn.y, 0.0, 1.0, 0.0, -turn.y, 0.0, turn.x);
  let middle = unturn * mean;
  let first = frame.skyHarmonics[0] + mat3x4f(frame.skyHarmonics[1], frame.skyHarmonics[2], frame.skyHarmonics[3]) * middle;
  // About its mean the lobe spreads a little along the normal, and otherwise across it.
  let along = 0.06 * roughness;
  let second = secondBand(middle) + secondBand(unturn * surface.normal) * (along - 0.5 * (1.0 - dot(mean, mean) - along));
  return max(first.rgb + second, vec3f(0.0)) * frame.skyIntensity;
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
