// The forward pass. The file that imports it declares `ambientLight`: what a surface reflects of all but the lights.
// That takes the surface, its lobe's albedo, its pixel, and how open its occlusion map says it is.
#import "../device/fullscreen.wgsl"
#import "./coverage.wgsl"
#import "./forward-vertex.wgsl"
#import "./lighting.wgsl"

// As in look.ts.
const LIT = 0u;
const DIRECT = 1u;
const ALBEDO = 2u;
const NORMALS = 3u;
const INDIRECT = 4u;

override VIEW = LIT;
override UNLIT = false;
// Whether the pass blends, rather than covering samples.
override BLENDS = false;
// The first pass of glass, which multiplies what is behind by what gets through.
override TINTS = false;

fn mappedNormal(in: DetailedFragment, normal: vec3f, side: f32) -> vec3f {
  let uv = fragmentUv(NORMAL_MAP, in);
  let texel = (textureSample(normalMap, normalSampler, uv).xyz * 2.0 - 1.0) * vec3f(maps.normalScale, maps.normalScale, 1.0);
  // Without tangents, from how the coordinates change over the surface (Schüler, "Normal mapping without precomputed
  // tangents", 2006). An image's v runs down, and its green up.
  let alongX = cross(dpdy(in.fromEye), normal);
  let alongY = cross(normal, dpdx(in.fromEye));
  let turn = sign(dot(alongX, dpdx(in.fromEye)));
  var tangent = unit(alongX * dpdx(uv).x + alongY * dpdy(uv).x) * turn;
  var bitangent = unit(alongX * dpdx(uv).y + alongY * dpdy(uv).y) * -turn;
  if (in.tangent.w != 0.0) {
    tangent = unit(in.tangent.xyz);
    bitangent = cross(normal * side, tangent) * sign(in.tangent.w);
  }
  // Seen from behind, a bump is a dent.
  return unit((tangent * texel.x + bitangent * texel.y) * side + normal * max(texel.z, 1e-3));
}

fn shade(in: DetailedFragment, front: bool) -> vec4f {
  let base = in.color * colorTexel(in.uvs);
  var present = presence(base.a);
  if (ALPHA_MODE == MASK && !BLENDS) {
    // A ramp one pixel wide, which alpha to coverage turns into a smooth edge.
    let ramp = fwidth(base.a);
    present = select(present, saturate((base.a - maps.alphaCutoff) / ramp + 0.5), ramp > 1e-4);
  }
  if (ALPHA_MODE == BLEND && (UNLIT || in.emissive.w == 0.0)) {
    // Its solid parts are drawn with what is opaque, and only the rest is blended.
    let solid = step(SOLID_ALPHA, present);
    present = select(solid, present * (1.0 - solid), BLENDS);
  }
  let weight = select(1.0, present, BLENDS);
  // Where nothing reads it as coverage, alpha goes to the film, and says that the sky is hidden.
  let coverage = select(present, 0.0, ALPHA_MODE == OPAQUE && !BLENDS);

  var surface: Surface;
  surface.position = frame.eye + in.fromEye;
  surface.toEye = unit(-in.fromEye);
  let side = select(-1.0, 1.0, front);
  surface.facet = unit(cross(dpdy(in.fromEye), dpdx(in.fromEye)));
  surface.normal = select(surface.facet, unit(in.normal) * side, dot(in.normal, in.normal) > 0.0);
  let bend = fwidth(surface.normal);
  if ((MAPS & (1u << NORMAL_MAP)) != 0u) {
    surface.normal = mappedNormal(in, surface.normal, side);
  }
  if (VIEW == NORMALS) {
    return vec4f((surface.normal * 0.5 + 0.5) * weight, coverage);
  }
  if (UNLIT || VIEW == ALBEDO) {
    return vec4f(onFilm(base.rgb) * select(weight, 0.0, VIEW == INDIRECT), coverage);
  }

  var finish = in.finish;
  if ((MAPS & (1u << METAL_ROUGH_MAP)) != 0u) {
    finish *= vec4f(textureSample(metalRoughMap, metalRoughSampler, fragmentUv(METAL_ROUGH_MAP, in)).gb, 1.0, 1.0);
  }
  // Curvature within a pixel widens the lobe, or highlights would flicker (Kaplanyan et al., HPG 2016).
  let alpha = finish.x * finish.x;
  surface.roughness = clamp(sqrt(sqrt(alpha * alpha + min(0.15 * dot(bend, bend), 0.1))), LEAST_ROUGHNESS, 1.0);
  let transmission = select(0.0, in.emissive.w, BLENDS);
  paint(&surface, base.rgb, finish, transmission);
  let albedo = lobeAlbedo(surface.roughness, abs(dot(surface.normal, surface.toEye)));
  if (TINTS) {
    let passed = mix(vec3f(1.0), transmitted(surface, base.rgb, finish, transmission, albedo), present);
    return vec4f(passed, dot(passed, vec3f(1.0 / 3.0)));
  }

  var emitted = in.emissive.rgb;
  if ((MAPS & (1u << EMISSIVE_MAP)) != 0u) {
    emitted *= textureSample(emissiveMap, emissiveSampler, fragmentUv(EMISSIVE_MAP, in)).rgb;
  }
  var radiance = vec3f(0.0);
  if (VIEW != DIRECT) {
    var open = 1.0;
    if ((MAPS & (1u << OCCLUSION_MAP)) != 0u) {
      open = mix(1.0, textureSample(occlusionMap, occlusionSampler, fragmentUv(OCCLUSION_MAP, in)).r, maps.occlusionStrength);
    }
    radiance += ambientLight(surface, albedo, in.pixel.xy, open, emitted);
  }
  if (VIEW != INDIRECT) {
    radiance += emitted + directLight(surface, in.pixel.xy);
  }
  let stored = onFilm(radiance) * weight;
  // Glass adds its reflections. As they near the film's limit they displace what is behind, so no sum can overflow.
  return vec4f(stored, select(coverage, max(max(stored.r, stored.g), stored.b) / BRIGHTEST, transmission > 0.0));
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
  let direction = normalize(sightLine(in.uv));
  return vec4f(onFilm(skyRadiance(direction, 2.0 * length(frame.up) * frame.pixelSize.y)), 1.0);
}
