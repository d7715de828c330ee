// For view="probes": a ball for each probe that is wanted, white and lit by it alone, or red if it is dead.
#import "../../../probes/harmonics.wgsl"
#import "../../../raster/frame.wgsl"
#import "./lattice.wgsl"

@group(1) @binding(0) var<uniform> gi: Gi;
@group(1) @binding(1) var<storage> grid: array<u32>;
@group(1) @binding(2) var<storage> probes: array<Probe>;

// A marker's radius, in probe spacings.
const RADIUS = 0.075;

struct Marker {
  @builtin(position) pixel: vec4f,
  @location(0) across: vec2f,
  @location(1) @interpolate(flat, either) slot: u32,
  @location(2) @interpolate(flat, either) toEye: vec3f,
}

fn facing(toEye: vec3f) -> mat3x3f {
  let right = normalize(cross(frame.up, toEye));
  return mat3x3f(right, cross(toEye, right), toEye);
}

@vertex
fn placeMarker(@builtin(vertex_index) corner: u32, @builtin(instance_index) slot: u32) -> Marker {
  let cell = probes[slot].cell;
  let position = probePosition(cell, grid[cell]);
  let radius = RADIUS * gi.cascades[cascadeOf(cell)].spacing;
  let toEye = normalize(-sightThrough(position - frame.eye));
  let across = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
  // One beside the camera would hide the rest.
  let shown = probes[slot].state >= LIVE && probes[slot].rank != NO_RANK && distance(frame.eye, position) > 12.0 * radius;
  let pixel = frame.matrix * vec4f(position + facing(toEye) * vec3f(across, 1.0) * radius, 1.0);
  return Marker(select(vec4f(0.0, 0.0, -1.0, 1.0), pixel, shown), across, slot, toEye);
}

@fragment
fn shadeMarker(in: Marker) -> @location(0) vec4f {
  let away = length(in.across);
  let covered = saturate((1.0 - away) / fwidth(away));
  let facingEye = sqrt(saturate(1.0 - away * away));
  let light = lobeLight(probes[in.slot].harmonics, cosineLobe(normalize(facing(in.toEye) * vec3f(in.across, facingEye))));
  // The darker rim parts it from a wall that is as bright.
  let color = select(light, vec3f(0.6, 0.02, 0.02) / frame.exposure, probes[in.slot].state == DEAD) * mix(0.35, 1.0, saturate(2.0 * facingEye));
  return vec4f(preExposed(color), covered);
}
