#import "./frame.wgsl"

struct Arrival {
  toLight: vec3f,
  distance: f32,
  // The irradiance across the light, for each unit of intensity.
  share: f32,
}

fn lampArrival(lamp: Lamp, position: vec3f) -> Arrival {
  let offset = position - lamp.position;
  // A millimetre at least, which keeps a lamp that lies on a surface finite.
  let squared = max(dot(offset, offset), 1e-6);
  let distance = sqrt(squared);
  let toLight = offset / -distance;
  let reach = squared * lamp.inverseRangeSquared;
  let cone = saturate(lamp.coneOffset - dot(toLight, lamp.forward) * lamp.coneScale);
  return Arrival(toLight, distance, saturate(1.0 - reach * reach) * cone * cone / squared);
}
