// The forward pass. The file that imports it declares `ambientLight`: what a surface reflects of all but the lights.
// That takes the surface, its lobe's albedo, its pixel, and how open its occlusion map says it is.
#import "../device/fullscreen.wgsl"
#import "./coverage.wgsl"
#import "./forward-vertex.wgsl"
#import "./lighting.wgsl"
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
// The first pass of glass, which multiplies what is behind by what gets through.
override TINTS = false;

// What reaches the eye of a surface's radiance. `stopped` is the share of what lies behind that the surface hides.
fn throughAir(radiance: vec3f, stopped: vec3f, fromEye: vec3f) -> vec3f {
  return radiance;
}

// What the colour buffer holds where nothing is in the way.
fn backgroundAt(direction: vec3f, pixelAngle: f32) -> vec4f {
  return vec4f(preExposed(skyBehind(direction, pixelAngle)), 1.0);
}

fn shade(in: DetailedFragment, front: bool) -> vec4f {
  var material = fragmentMaterial(in);
  var present = presence(material.opacity, material.alphaCutoff);
  if (ALPHA_MODE == MASK && !BLENDS) {
    // A ramp one pixel wide, which alpha to coverage turns into a smooth edge.
    let ramp = fwidth(material.opacity);
    present = select(present, saturate((material.opacity - material.alphaCutoff) / ramp + 0.5), ramp > 1e-4);
  }
  if (ALPHA_MODE == BLEND && (UNLIT || material.transmission == 0.0)) {
    // Its solid parts are drawn with what is opaque, and only the rest is blended.
    let solid = step(SOLID_ALPHA, present);
    present = select(solid, present * (1.0 - solid), BLENDS);
  }
  let weight = select(1.0, present, BLENDS);
  // Where nothing reads it as coverage, alpha goes to the colour buffer, and says that the sky is hidden.
  let coverage = select(present, 0.0, ALPHA_MODE == OPAQUE && !BLENDS);

  var surface: Surface;
  surface.position = frame.eye + in.fromEye;
  surface.toEye = unit(-sightThrough(in.fromEye));
  let side = select(-1.0, 1.0, front);
  surface.facet = unit(cross(dpdy(in.fromEye), dpdx(in.fromEye)));
  surface.normal = select(surface.facet, unit(in.normal) * side, dot(in.normal, in.normal) > 0.0);
  let bend = fwidth(surface.normal);
  if (NORMAL_MAP != NO_MAP) {
    surface.normal = mappedNormal(in, material, surface.normal, side);
  }
  if (VIEW == NORMALS) {
    return vec4f((surface.normal * 0.5 + 0.5) * weight, coverage);
  }
  if (UNLIT || VIEW == ALBEDO) {
    return vec4f(preExposed(throughAir(material.color, vec3f(1.0), in.fromEye)) * select(weight, 0.0, VIEW == INDIRECT), coverage);
  }

  // Curvature within a pixel widens the lobe, or highlights would flicker (Kaplanyan et al., HPG 2016).
  let alpha = material.roughness * material.roughness;
  surface.roughness = clamp(sqrt(sqrt(alpha * alpha + min(0.15 * dot(bend, bend), 0.1))), LEAST_ROUGHNESS, 1.0);
  material.transmission = select(0.0, material.transmission, BLENDS);
  applyMaterial(&surface, material);
  let albedo = lobeAlbedo(surface.roughness, abs(dot(surface.normal, surface.toEye)));
  if (TINTS) {
    let passed = mix(vec3f(1.0), transmitted(surface, material, albedo), present);
    return vec4f(passed, min(min(passed.r, passed.g), passed.b));
  }

  var radiance = vec3f(0.0);
  if (VIEW != DIRECT) {
    var open = 1.0;
    if (OCCLUSION_MAP != NO_MAP) {
      open = mix(1.0, mapTexel(OCCLUSION_MAP, fragmentUvs(in)).r, material.occlusionStrength);
    }
    radiance += ambientLight(surface, albedo, in.pixel.xy, open, material.emissive);
  }
  if (VIEW != INDIRECT) {
    radiance += material.emissive + directLight(surface, in.pixel.xy);
  }
  let stored = preExposed(throughAir(radiance, 1.0 - transmitted(surface, material, albedo), in.fromEye)) * weight;
  // Glass adds its reflections. As they near a half float's limit they displace what is behind, so no sum can overflow.
  return vec4f(stored, select(coverage, max(max(stored.r, stored.g), stored.b) / BRIGHTEST, material.transmission > 0.0));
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
