// The light around a drawn surface, from the eight probes of each cascade that covers it. The importer binds what
// lookup.wgsl needs, and `probes`.
#import "../../render/brdf.wgsl"
#import "../../render/sky.wgsl"
#import "./harmonics.wgsl"
#import "./lookup.wgsl"

// Between these a reflection goes from a probe's texels, which are about as wide as the first's lobe, to its harmonics.
const GLOSSY_ROUGHNESS = vec2f(0.3, 0.7);

// Whether any material is smoother than that.
override GLOSSY = true;

struct Surroundings {
  // What a white Lambert surface shows, and what a mirror of its roughness does.
  diffuse: vec3f,
  reflection: vec3f,
}

struct Gathered {
  harmonics: Harmonics,
  // With the share of it that is sky last.
  reflection: vec4f,
}

fn depthsAt(slot: u32, at: vec4u) -> mat4x3f {
  let depth = &texels[slot].depth;
  return mat4x3f(unpackDepth((*depth)[at.x]), unpackDepth((*depth)[at.y]), unpackDepth((*depth)[at.z]), unpackDepth((*depth)[at.w]));
}

fn filteredVisibility(corner: Corner) -> f32 {
  let footprint = footprintOf(corner.fromProbe);
  let depths = transpose(depthsAt(corner.slot, footprint.texels));
  let mean = dot(depths[0], footprint.weights);
  let square = dot(depths[0] * depths[0] + depths[1] * depths[1], footprint.weights);
  return visibility(corner.fromProbe, mean, max(square - mean * mean, 0.0));
}

fn reflectionIn(slot: u32, footprint: Footprint) -> vec4f {
  let slow = &texels[slot].slow;
  let at = footprint.texels;
  let lights = mat4x3f(unpackLight((*slow)[at.x]), unpackLight((*slow)[at.y]), unpackLight((*slow)[at.z]), unpackLight((*slow)[at.w]));
  return vec4f(lights * footprint.weights, (depthsAt(slot, at) * footprint.weights).z);
}

// Adds up to `share` of one cascade's light, and returns how much it could.
fn gatherCascade(sum: ptr<function, Gathered>, cascade: u32, surface: Surface, mirrored: Footprint, glossy: bool, asks: bool, share: f32) -> f32 {
  let place = placeIn(cascade, surface.position, surface.facet + surface.toEye);
  let wrap = gi.cascades[cascade].wrap;
  var awaited = 0.0;
  var shining = 0u;
  var inFront = 0u;
  for (var i = 0u; i < 8u; i++) {
    let corner = cornerOf(cascade, wrap, place, surface.normal, i);
    awaited += corner.awaited;
    shining |= u32(corner.weight > 0.0) << i;
    inFront |= u32(corner.wanted) << i;
    if (asks) {
      askFor(corner, true);
    }
  }
  var found = Gathered();
  var known = 0.0;
  // About half of them are behind the surface, and need not be read while there is one in front.
  for (var due = select(shining & inFront, shining, (shining & inFront) == 0u); due != 0u; due &= due - 1u) {
    let corner = cornerOf(cascade, wrap, place, surface.normal, countTrailingZeros(due));
    let weight = corner.weight * filteredVisibility(corner);
    known += weight;
    found.harmonics = addScaled(found.harmonics, probes[corner.slot].harmonics, weight);
    if (glossy) {
      found.reflection += reflectionIn(corner.slot, mirrored) * weight;
    }
    if (asks && weight > 0.01) {
      stamps[corner.cell].used = gi.frame;
      stamps[corner.cell].seen = gi.frame;
    }
  }
  let scale = share / max(known + awaited, 1e-30);
  *sum = Gathered(addScaled((*sum).harmonics, found.harmonics, scale), (*sum).reflection + found.reflection * scale);
  return known * scale;
}

fn surroundingsOf(surface: Surface, mirrored: vec3f, asks: bool) -> Surroundings {
  let rough = select(1.0, smoothstep(GLOSSY_ROUGHNESS.x, GLOSSY_ROUGHNESS.y, surface.roughness), GLOSSY);
  let glossy = GLOSSY && surface.f90 > 0.0 && rough < 1.0;
  let footprint = footprintOf(mirrored);
  var sum = Gathered();
  // What no cascade has given yet, and the part of it that is the sky's because none covers it.
  var left = 1.0;
  var beyond = 1.0;
  for (var cascade = cascadeAt(surface.position, 0.0); cascade < gi.cascadeCount && left > 0.001; cascade++) {
    let covered = coverage(cascade, surface.position);
    if (covered > 0.0) {
      left -= gatherCascade(&sum, cascade, surface, footprint, glossy, asks && beyond > 0.0, left * covered);
      beyond *= 1.0 - covered;
    }
  }
  let sky = select(left, min(beyond, left), probes[POOL].state == LIVE);
  let harmonics = addScaled(sum.harmonics, probes[POOL].harmonics, left - sky);
  let blurred = harmonicLight(harmonics, mirrored);
  let skySeen = skyReflection(mirrored, surface.roughness);
  // Where the probes see only sky, it is known more sharply than they hold it.
  let clear = smoothstep(0.5, 1.0, sum.reflection.w);
  let sharp = mix(sum.reflection.rgb, skySeen * (1.0 - left), clear) + blurred * (left - sky);
  return Surroundings(harmonicLight(harmonics, surface.normal) + sky * skyDiffuse(surface.normal), mix(sharp, blurred, rough) + sky * skySeen);
}
