// The light around a surface that is seen, from the eight probes of each cascade that covers it. The importer declares
// the override ASKS. That has an `if` of its own, so that no store is left in a shader that does not ask, where it would
// turn off the early depth test.
#import "./lookup.wgsl"

// Whether any material has a lobe that is narrow enough to show the probes' radiance.
override GLOSSY = true;

// How a surface is seen: not at all, in a blur that averages many probes, or plainly.
const UNSEEN = 0u;
const GLIMPSED = 1u;
const IN_VIEW = 2u;

// In spacings. A young probe's depths along its own wall are noisy, so among awaited ones it need only see this far off that.
const STAND_IN_LIFT = 0.3;

struct Surroundings {
  // What a white Lambert surface shows.
  diffuse: vec3f,
  // The radiance in the mirrored direction, and the share of that which is open sky.
  glossy: vec3f,
  sky: f32,
  // The probe that counts most.
  slot: u32,
}

struct Cell {
  // A bit for each probe to be read.
  due: u32,
  awaited: f32,
}

fn surveyCell(cascade: u32, wrap: vec3u, place: vec3f, normal: vec3f, sight: u32) -> Cell {
  var awaited = 0.0;
  var shining = 0u;
  var inFront = 0u;
  for (var i = 0u; i < 8u; i++) {
    let corner = cornerOf(cascade, wrap, place, normal, i);
    awaited += corner.awaited;
    shining |= u32(corner.weight > 0.0) << i;
    inFront |= u32(corner.wanted) << i;
    if (ASKS) {
      if (sight != UNSEEN) {
        askFor(corner, sight == IN_VIEW);
      }
    }
  }
  // About half of them are behind the surface, and need not be read while there is one in front.
  return Cell(select(shining & inFront, shining, (shining & inFront) == 0u), awaited);
}

// `lift` is the surface's own normal plus the way to whoever sees it. No cascade is read for one that is `UNSEEN`.
fn surroundingsOf(position: vec3f, normal: vec3f, lift: vec3f, mirrored: vec3f, sight: u32) -> Surroundings {
  let facing = mapPlace(normal);
  let mirroring = mapPlace(mirrored);
  var around = Surroundings(vec3f(0.0), vec3f(0.0), 0.0, NO_SLOT);
  var heaviest = 0.0;
  // What no cascade has given yet, and the part of it that is the sky's because none covers it.
  var left = 1.0;
  var beyond = 1.0;
  var cascade = select(gi.cascadeCount, cascadeAt(position, 0.0), sight != UNSEEN);
  while (cascade < gi.cascadeCount) {
    let place = placeIn(cascade, position, lift);
    let wrap = gi.cascades[cascade].wrap;
    let cell = surveyCell(cascade, wrap, place, normal, select(UNSEEN, sight, beyond > 0.0));
    var diffuse = vec4f(0.0);
    var glossy = vec4f(0.0);
    // One probe that sees the surface stands for those that are awaited, or the mean would show along their rows.
    var unsure = 1.0;
    for (var due = cell.due; due != 0u; due &= due - 1u) {
      let corner = cornerOf(cascade, wrap, place, normal, countTrailingZeros(due));
      var visible = visibility(corner);
      if (cell.awaited > 0.0 && corner.wanted) {
        var over = corner;
        over.fromProbe += normal * STAND_IN_LIFT;
        visible = max(visible, visibility(over));
        unsure = min(unsure, 1.0 - visible);
      }
      let weight = corner.weight * visible;
      diffuse += vec4f(lightIn(corner.slot, DIFFUSE_TILE, facing), 1.0) * weight;
      if (GLOSSY) {
        glossy += vec4f(lightIn(corner.slot, GLOSSY_TILE, mirroring), depthIn(corner.slot, mirroring).z) * weight;
      }
      around.slot = select(around.slot, corner.slot, weight * left > heaviest);
      heaviest = max(heaviest, weight * left);
      if (ASKS) {
        if (weight > 0.01) {
          stamps[corner.cell].used = gi.frame;
          if (sight == IN_VIEW) {
            stamps[corner.cell].seen = gi.frame;
          }
        }
      }
    }
    let covered = coverage(cascade, position);
    let scale = left * covered / max(diffuse.w + cell.awaited * unsure, 1e-30);
    around.diffuse += diffuse.rgb * scale;
    around.glossy += glossy.rgb * scale;
    around.sky += glossy.w * scale;
    left -= diffuse.w * scale;
    beyond *= 1.0 - covered;
    cascade = select(gi.cascadeCount, cascade + 1u, left > 0.001);
  }
  let sky = select(left, min(beyond, left), hasProbes());
  let mean = lightIn(NO_SLOT, DIFFUSE_TILE, facing) * (left - sky);
  around.diffuse += mean + skyDiffuse(normal) * sky;
  if (GLOSSY) {
    around.glossy += mean + skyDiffuse(mirrored) * sky;
    around.sky += sky;
  }
  return around;
}
