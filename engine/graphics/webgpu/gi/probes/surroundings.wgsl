// The light around a drawn surface, from the eight probes of each cascade that covers it. The importer binds what
// lookup.wgsl needs and `probes`, and declares the override ASKS. That has an `if` of its own, so that no store is left
// in a shader that does not ask, where it would turn off the early depth test.
#import "../../passes/brdf.wgsl"
#import "../../passes/sky.wgsl"
#import "./harmonics.wgsl"
#import "./lookup.wgsl"
#import "./constants.ts" as constants

// Between these a reflection goes from a probe's texels, which are about as wide as the first's lobe, to its harmonics.
const GLOSSY_ROUGHNESS = vec2f(0.3, constants::ROUGHEST_GLOSS);

// Whether any material has a glossy lobe, and whether any is smoother than that.
override SPECULAR = true;
override GLOSSY = true;

struct Surroundings {
  // What a white Lambert surface shows, and what a mirror of its roughness does.
  diffuse: vec3f,
  reflection: vec3f,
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

struct Cell {
  // A bit for each probe to be read.
  due: u32,
  awaited: f32,
}

fn surveyCell(cascade: u32, wrap: vec3u, place: vec3f, normal: vec3f, asks: bool) -> Cell {
  var awaited = 0.0;
  var shining = 0u;
  var inFront = 0u;
  for (var i = 0u; i < 8u; i++) {
    let corner = cornerOf(cascade, wrap, place, normal, i);
    awaited += corner.awaited;
    shining |= u32(corner.weight > 0.0) << i;
    inFront |= u32(corner.wanted) << i;
    if (ASKS) {
      if (asks) {
        askFor(corner, true);
      }
    }
  }
  // About half of them are behind the surface, and need not be read while there is one in front.
  return Cell(select(shining & inFront, shining, (shining & inFront) == 0u), awaited);
}

fn surroundingsOf(surface: Surface, mirrored: vec3f) -> Surroundings {
  let rough = select(1.0, smoothstep(GLOSSY_ROUGHNESS.x, GLOSSY_ROUGHNESS.y, surface.roughness), GLOSSY);
  let glossy = surface.f90.g > 0.0 && rough < 1.0;
  let footprint = footprintOf(mirrored);
  let facing = cosineLobe(surface.normal);
  let mirroring = cosineLobe(mirrored);
  // The light by the normal and by the mirrored direction, and the texels there with their share of sky.
  var diffuse = vec3f(0.0);
  var blurred = vec3f(0.0);
  var sharp = vec4f(0.0);
  // What no cascade has given yet, and the part of it that is the sky's because none covers it.
  var left = 1.0;
  var beyond = 1.0;
  var cascade = cascadeAt(surface.position, 0.0);
  while (cascade < gi.cascadeCount) {
    let place = placeIn(cascade, surface.position, surface.facet + surface.toEye);
    let wrap = gi.cascades[cascade].wrap;
    let cell = surveyCell(cascade, wrap, place, surface.normal, beyond > 0.0);
    var known = 0.0;
    var found = mat3x4f();
    for (var due = cell.due; due != 0u; due &= due - 1u) {
      let corner = cornerOf(cascade, wrap, place, surface.normal, countTrailingZeros(due));
      let weight = corner.weight * filteredVisibility(corner);
      let harmonics = probes[corner.slot].shown;
      known += weight;
      found[0] += vec4f(lobeLight(harmonics, facing) * weight, 0.0);
      if (SPECULAR) {
        found[1] += vec4f(lobeLight(harmonics, mirroring) * weight, 0.0);
      }
      if (GLOSSY && glossy) {
        found[2] += reflectionIn(corner.slot, footprint) * weight;
      }
      if (ASKS) {
        if (weight > 0.01) {
          stamps[corner.cell].used = gi.frame;
          stamps[corner.cell].seen = gi.frame;
        }
      }
    }
    let covered = coverage(cascade, surface.position);
    let scale = left * covered / max(known + cell.awaited, 1e-30);
    diffuse += found[0].rgb * scale;
    blurred += found[1].rgb * scale;
    sharp += found[2] * scale;
    left -= known * scale;
    beyond *= 1.0 - covered;
    cascade = select(gi.cascadeCount, cascade + 1u, left > 0.001);
  }
  let sky = select(left, min(beyond, left), probes[POOL].state == LIVE);
  let mean = probes[POOL].harmonics;
  diffuse += lobeLight(mean, facing) * (left - sky) + skyDiffuse(surface.normal) * sky;
  if (!SPECULAR) {
    return Surroundings(diffuse, vec3f(0.0));
  }
  let skySeen = skyReflection(mirrored, surface.roughness);
  // Where the probes see only sky, it is known more sharply than they hold it.
  let reflection = mix(mix(sharp.rgb, skySeen * (1.0 - left), smoothstep(0.5, 1.0, sharp.w)), blurred, rough);
  return Surroundings(diffuse, reflection + lobeLight(mean, mirroring) * (left - sky) + skySeen * sky);
}
