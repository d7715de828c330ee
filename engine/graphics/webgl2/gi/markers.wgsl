// For view="probes": a ball for each probe that is wanted, white and lit by it alone, or red if it is dead.
#import "./probes.wgsl"

// In spacings.
const MARKER_RADIUS = 0.075;

// Two texels a probe: its place and its spacing, then its slot, which is -1 if it is dead.
@group(0) @binding(0) var markerRecords: texture_2d<u32>;

struct Marker {
  @builtin(position) pixel: vec4f,
  @location(0) across: vec2f,
  @location(1) @interpolate(flat, either) slot: f32,
  @location(2) @interpolate(flat, either) toEye: vec3f,
}

fn facingEye(toEye: vec3f) -> mat3x3f {
  let right = normalize(cross(frame.up, toEye));
  return mat3x3f(right, cross(toEye, right), toEye);
}

// They are one strip, in which each square has its first and last corners twice.
@vertex
fn placeMarker(@builtin(vertex_index) index: u32) -> Marker {
  let place = bitcast<vec4f>(recordAt(markerRecords, index / 6u * 2u));
  let slot = bitcast<f32>(recordAt(markerRecords, index / 6u * 2u + 1u).x);
  let corner = clamp(index % 6u, 1u, 4u) - 1u;
  // One beside the camera would hide the rest.
  let radius = MARKER_RADIUS * place.w * f32(distance(frame.eye, place.xyz) > 12.0 * MARKER_RADIUS * place.w);
  let toEye = normalize(-sightThrough(place.xyz - frame.eye));
  let across = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
  return Marker(frame.matrix * vec4f(place.xyz + facingEye(toEye) * vec3f(across, 1.0) * radius, 1.0), across, slot, toEye);
}

@fragment
fn shadeMarker(in: Marker) -> @location(0) vec4f {
  let away = length(in.across);
  let covered = saturate((1.0 - away) / fwidth(away));
  let bulge = sqrt(saturate(1.0 - away * away));
  let light = probeLight(probeTile(u32(max(in.slot, 0.0))), 0.0, mapPlace(facingEye(in.toEye) * vec3f(in.across, bulge)));
  // The darker rim parts it from a wall that is as bright.
  let color = select(light.rgb * probeScale(light), vec3f(0.6, 0.02, 0.02) / frame.exposure, in.slot < 0.0);
  return vec4f(preExposed(color * mix(0.35, 1.0, saturate(2.0 * bulge))), covered);
}
