// The entry points for fragments that come in the right order.
#extend "./see-through.wgsl"

@fragment
fn plainPassed(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return veilPasses(veilOf(withNoDetails(in), front), REFRACTS);
}

@fragment
fn detailedPassed(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return veilPasses(veilOf(in, front), REFRACTS);
}

@fragment
fn plainAdded(in: Fragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return veilAdds(withNoDetails(in), veilOf(withNoDetails(in), front), REFRACTS);
}

@fragment
fn detailedAdded(in: DetailedFragment, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  return veilAdds(in, veilOf(in, front), REFRACTS);
}
