// What a reflected ray sees of a surface that it meets.
#import "../hit-light.wgsl"
#import "../probes/surroundings.wgsl"
#import "../constants.ts" as constants

// A hit is shaded at one point, where a smaller highlight would sparkle.
const LEAST_HIT_ROUGHNESS = 0.12;

// A guide also has this where its hit glows or is in the sun.
const GUIDE_BRIGHT = 0x8000u;

// What a hit looks like, coarsely. Neighbours that agree in it may share their light, and leave textures sharp.
fn guideOf(hit: Bounce) -> u32 {
  let shades = vec3u(sqrt(saturate((hit.color + hit.emission / max(0.5 * hit.glow, 1.0)) * hit.passed)) * 15.0 + 0.5);
  let side = dot(vec3u(step(vec3f(0.5), abs(hit.normal))), vec3u(1u, 2u, 4u));
  return dot(shades, vec3u(1u, 16u, 256u)) | (side << 12u);
}

fn surfaceOfHit(hit: Bounce, position: vec3f, direction: vec3f) -> Surface {
  let normal = select(hit.normal, hit.shading, dot(hit.shading, direction) < 0.0);
  let f0 = mix(vec3f(hit.dielectric.x), hit.color, hit.metalness);
  let f90 = vec3f(mix(hit.dielectric.y, 1.0, hit.metalness));
  let diffuse = hit.color * (1.0 - hit.metalness) * (1.0 - hit.transmission);
  return Surface(position, normal, hit.normal, -direction, diffuse, f0, f90, hit.dielectric, hit.roughness, hit.emission);
}

// A perfect metal, whose share is applied by whoever sees it.
fn mirrorAt(position: vec3f, normal: vec3f, facet: vec3f, toEye: vec3f, roughness: f32) -> Surface {
  return Surface(position, normal, facet, toEye, vec3f(0.0), vec3f(1.0), vec3f(1.0), vec2f(0.0), roughness, vec3f(0.0));
}

// What a surface reflects of a beam. Of an emitter's highlight it shows only this share.
fn beamLight(surface: Surface, albedo: vec2f, beam: Beam, highlighted: f32) -> vec3f {
  var lit = surface;
  lit.diffuse *= f32(beam.glow == 0.0);
  lit.roughness = max(surface.roughness, select(LEAST_HIT_ROUGHNESS, LEAST_ROUGHNESS, beam.glow > 0.0));
  let lobes = reflected(lit, beam.toLight) / max(dot(surface.normal, beam.toLight), 1e-4);
  let light = select(lobes, lobes * highlighted + surface.diffuse * (pastGloss(surface, albedo) / PI), beam.glow > 0.0);
  return select(vec3f(0.0), light * beam.color, beam.sum > 0.0);
}

// What the probes give for a lobe that is not traced.
fn probedReflection(around: Surroundings, roughness: f32) -> vec3f {
  return mix(around.glossy, around.diffuse, smoothstep(0.3, constants::ROUGHEST_GLOSS, roughness));
}
