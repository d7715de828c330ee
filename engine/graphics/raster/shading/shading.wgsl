// The forward pass. The file that imports it declares `ambientLight`: what a surface reflects of all but the lights.
// That takes the surface, its lobe's albedo, its pixel, and how open its occlusion map says it is.
// It reads no maps itself: textured.wgsl is laid over it for a material that has some.
#import "../fullscreen.wgsl"
#import "./forward-vertex.wgsl"
#import "./lighting.wgsl"
#import "./presence.wgsl"
#import "./look-indices.ts" as look

const LIT: u32 = look::VIEW.lit;
const DIRECT: u32 = look::VIEW.direct;
const ALBEDO: u32 = look::VIEW.albedo;
const NORMALS: u32 = look::VIEW.normals;
const INDIRECT: u32 = look::VIEW.indirect;

override VIEW = LIT;
override UNLIT = false;
// Whether the pass blends, rather than covering samples.
override BLENDS = false;
override GLASS = false;

// What reaches the eye of a surface's radiance. `stopped` is the share of what lies behind that the surface hides.
fn throughAir(radiance: vec3f, stopped: vec3f, fromEye: vec3f) -> vec3f {
  return radiance;
}

// What the colour buffer holds where nothing is in the way.
fn backgroundAt(direction: vec3f, pixelAngle: f32) -> vec4f {
  return vec4f(preExposed(skyBehind(direction, pixelAngle)), 1.0);
}

// How much of the surface this pass draws.
fn drawnShare(in: DetailedFragment, material: Material) -> f32 {
  let present = presence(material.opacity, material.alphaCutoff);
  if (ALPHA_MODE == MASK && !BLENDS) {
    // A ramp one pixel wide, which alpha to coverage turns into a smooth edge.
    let ramp = fwidth(material.opacity);
    return select(present, saturate((material.opacity - material.alphaCutoff) / ramp + 0.5), ramp > 1e-4);
  }
  if (ALPHA_MODE == BLEND && !GLASS) {
    // Its solid parts are drawn with what is opaque, and only the rest is blended.
    let solid = step(SOLID_ALPHA, present);
    return select(solid, present * (1.0 - solid), BLENDS);
  }
  return present;
}

// Its place, and its normal without a map.
fn bareSurface(in: DetailedFragment, side: f32) -> Surface {
  var surface: Surface;
  surface.position = frame.eye + in.fromEye;
  surface.toEye = unit(-sightThrough(in.fromEye));
  surface.facet = unit(cross(dpdy(in.fromEye), dpdx(in.fromEye)));
  surface.normal = select(surface.facet, unit(in.normal) * side, dot(in.normal, in.normal) > 0.0);
  return surface;
}

// Curvature within a pixel widens the lobe, or highlights would flicker (Kaplanyan et al., HPG 2016).
fn filteredRoughness(roughness: f32, normal: vec3f) -> f32 {
  let bend = fwidth(normal);
  let alpha = roughness * roughness;
  return clamp(sqrt(sqrt(alpha * alpha + min(0.15 * dot(bend, bend), 0.1))), LEAST_ROUGHNESS, 1.0);
}

fn surfaceOf(in: DetailedFragment, side: f32, material: Material) -> Surface {
  var surface = bareSurface(in, side);
  surface.roughness = filteredRoughness(material.roughness, surface.normal);
  applyMaterial(&surface, material);
  return surface;
}

// The share of the ambient light that no crevice hides.
fn opennessOf(in: DetailedFragment, material: Material) -> f32 {
  return 1.0;
}

fn albedoOf(surface: Surface) -> vec2f {
  return lobeAlbedo(surface.roughness, abs(dot(surface.normal, surface.toEye)));
}

// What the surface sends to the eye where all of it is there, pre-exposed.
fn shownLight(in: DetailedFragment, surface: Surface, material: Material) -> vec3f {
  if (VIEW == NORMALS) {
    return surface.normal * 0.5 + 0.5;
  }
  if (UNLIT || VIEW == ALBEDO) {
    return preExposed(throughAir(material.color, vec3f(1.0), in.fromEye)) * f32(VIEW != INDIRECT);
  }
  let albedo = albedoOf(surface);
  var radiance = vec3f(0.0);
  if (VIEW != DIRECT) {
    radiance += ambientLight(surface, albedo, in.pixel.xy, opennessOf(in, material), surface.emitted);
  }
  if (VIEW != INDIRECT) {
    radiance += surface.emitted + directLight(surface, in.pixel.xy);
  }
  return preExposed(throughAir(radiance, 1.0 - transmitted(surface, material, albedo), in.fromEye));
}

fn shade(in: DetailedFragment, front: bool) -> vec4f {
  var material = fragmentMaterial(in);
  material.transmission *= f32(GLASS);
  let present = drawnShare(in, material);
  let light = shownLight(in, surfaceOf(in, select(-1.0, 1.0, front), material), material);
  if (BLENDS) {
    return vec4f(light, 1.0 - material.transmission) * present;
  }
  // Where nothing reads it as coverage, alpha goes to the colour buffer, and says that the sky is hidden.
  return vec4f(light, select(present, 0.0, ALPHA_MODE == OPAQUE));
}

@fragment
fn plainFragment(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return shade(withNoDetails(in), front);
}

@fragment
fn detailedFragment(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return shade(in, front);
}

@fragment
fn background(in: Fullscreen) -> @location(0) vec4f {
  return backgroundAt(normalize(sightLine(in.uv)), pixelWidthAt(1.0) - pixelWidthAt(0.0));
}
