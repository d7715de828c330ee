// The file that imports this declares `lampLight` and the functions of sky.wgsl, so that a scene with no lamps or no
// panorama need not fetch their code.
#import "./brdf.wgsl"
#import "../lights/shadows.wgsl"

// A scene carries only the code of the lights that it has. Suns with shadows come first.
override SUNS = 0u;
override SHADOWED_SUNS = 0u;
override LAMPS = false;

fn sunLight(surface: Surface, sun: Sun) -> vec3f {
  return reflected(surface, sun.toLight) * sun.radiance;
}

fn shadowedSunLight(surface: Surface, sun: Sun, pixel: vec2f) -> vec3f {
  if (dot(surface.normal, sun.toLight) <= 0.0) {
    return vec3f(0.0);
  }
  // Roberts's R2 sequence, which spreads evenly over the pixels.
  let noise = fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
  return sunLight(surface, sun) * sunShadow(sun, surface.position, surface.facet, noise);
}

fn directLight(surface: Surface, pixel: vec2f) -> vec3f {
  var total = vec3f(0.0);
  // Most scenes have one sun, which is several times cheaper outside a loop on a software adapter.
  if (SHADOWED_SUNS > 0u) {
    total += shadowedSunLight(surface, frame.suns[0], pixel);
  } else if (SUNS > 0u) {
    total += sunLight(surface, frame.suns[0]);
  }
  if (SHADOWED_SUNS > 1u) {
    for (var i = 1u; i < SHADOWED_SUNS; i++) {
      total += shadowedSunLight(surface, frame.suns[i], pixel);
    }
  }
  if (SUNS > max(SHADOWED_SUNS, 1u)) {
    for (var i = max(SHADOWED_SUNS, 1u); i < SUNS; i++) {
      total += sunLight(surface, frame.suns[i]);
    }
  }
  if (LAMPS) {
    total += lampLight(surface, pixel);
  }
  return total;
}

// A rough lobe leans toward the normal (Lagarde and de Rousiers, "Moving Frostbite to PBR", 2014).
fn reflectionDirection(surface: Surface) -> vec3f {
  let alpha = surface.roughness * surface.roughness;
  return normalize(mix(reflect(-surface.toEye, surface.normal), surface.normal, alpha * alpha));
}

// `albedo` is the lobe's, from lobeAlbedo. `diffuse` is irradiance over pi, and `reflection` the radiance in the lobe.
fn environmentLight(surface: Surface, albedo: vec2f, diffuse: vec3f, reflection: vec3f) -> vec3f {
  let specular = (surface.f0 * albedo.x + surface.f90 * albedo.y) * multiscatterGain(surface, albedo);
  return surface.diffuse * pastGloss(surface, albedo) * diffuse + specular * reflection;
}

fn skyLight(surface: Surface, albedo: vec2f) -> vec3f {
  let reflection = skyReflection(reflectionDirection(surface), surface.roughness);
  return environmentLight(surface, albedo, skyDiffuse(surface.normal), reflection);
}
