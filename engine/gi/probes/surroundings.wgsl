// The light around a drawn surface, from all eight probes of each cascade that covers it. The importer binds what
// lookup.wgsl needs, and `probes`.
#import "../../render/brdf.wgsl"
#import "../../render/sky.wgsl"
#import "./harmonics.wgsl"
#import "./lookup.wgsl"

// Between these a reflection goes from a probe's texels, which are about as wide as the first's lobe, to its harmonics.
const GLOSSY_ROUGHNESS = vec2f(0.3, 0.7);
// A probe with under this share of a cell's weight is not read.
const LEAST_SHARE = 0.002;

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
  var weights: array<f32, 8>;
  var slots: array<u32, 8>;
  var known = 0.0;
  var awaited = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let corner = cornerOf(cascade, wrap, place, surface.normal, i);
    weights[i] = corner.weight * filteredVisibility(corner);
    slots[i] = corner.slot;
    known += weights[i];
    awaited += corner.awaited;
    if (asks) {
      askFor(corner, true);
      if (weights[i] > 0.01) {
        stamps[corner.cell].used = gi.frame;
        stamps[corner.cell].seen = gi.frame;
      }
    }
  }
  var due = 0u;
  var read = 0.0;
  for (var i = 0u; i < 8u; i++) {
    weights[i] = max(weights[i] - LEAST_SHARE * known, 0.0);
    read += weights[i];
    due |= u32(weights[i] > 0.0) << i;
  }
  let given = share * known / max(known + awaited, 1e-37);
  for (; due != 0u; due &= due - 1u) {
    let i = countTrailingZeros(due);
    let weight = given * weights[i] / read;
    (*sum).harmonics = addScaled((*sum).harmonics, probes[slots[i]].harmonics, weight);
    if (glossy) {
      (*sum).reflection += reflectionIn(slots[i], mirrored) * weight;
    }
  }
  return given;
}

fn surroundingsOf(surface: Surface, mirrored: vec3f, asks: bool) -> Surroundings {
  let rough = smoothstep(GLOSSY_ROUGHNESS.x, GLOSSY_ROUGHNESS.y, surface.roughness);
  let glossy = surface.f90 > 0.0 && rough < 1.0;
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
