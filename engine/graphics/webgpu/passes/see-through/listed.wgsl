// The entry points for fragments that come in any order.
#extend "../../../raster/see-through/see-through.wgsl"
#import "./lists.wgsl"

// Whether any glass in view refracts. If so, all that lies behind it is drawn first, with BEHIND_GLASS.
override HAS_BACKDROP = false;
override BEHIND_GLASS = false;

fn recordLayer(in: DetailedFragment, front: bool, samples: u32) {
  let veil = veilOf(in, front);
  let slack = slackAt(in);
  if (veil.present > 0.0) {
    addLayer(in, samples, veilPasses(veil, false).rgb, REFRACTS, slack);
  }
}

// Only the nearest glass refracts. Any behind it is taken as thin.
fn listedPasses(in: DetailedFragment, front: bool, samples: u32) -> vec4f {
  let passed = veilPasses(veilOf(in, front), REFRACTS && !BEHIND_GLASS);
  let slack = slackAt(in);
  return select(vec4f(1.0), passed, !HAS_BACKDROP || standingOf(in, samples, REFRACTS, slack).isBehindGlass == BEHIND_GLASS);
}

fn listedAdds(in: DetailedFragment, front: bool, samples: u32) -> vec4f {
  let added = veilAdds(in, veilOf(in, front), REFRACTS && !BEHIND_GLASS);
  let standing = standingOf(in, samples, REFRACTS, slackAt(in));
  return select(vec4f(0.0), added * vec4f(standing.visible, least(standing.visible)), standing.isBehindGlass == BEHIND_GLASS);
}

@fragment
fn plainRecorded(in: Fragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) {
  recordLayer(withNoDetails(in), front, samples);
}

@fragment
fn detailedRecorded(in: DetailedFragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) {
  recordLayer(in, front, samples);
}

@fragment
fn plainPassed(in: Fragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
  return listedPasses(withNoDetails(in), front, samples);
}

@fragment
fn detailedPassed(in: DetailedFragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
  return listedPasses(in, front, samples);
}

@fragment
fn plainAdded(in: Fragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
  return listedAdds(withNoDetails(in), front, samples);
}

@fragment
fn detailedAdded(in: DetailedFragment, @builtin(front_facing) front: bool, @builtin(sample_mask) samples: u32) -> @location(0) vec4f {
  return listedAdds(in, front, samples);
}
