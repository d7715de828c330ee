#import "../frame.wgsl"
#import "../constants.ts" as constants

const LAMP_SLICES: u32 = constants::LAMP_SLICES;

// Which lamps reach each slice of space along each axis. See lamp-grid.ts.
struct LampGrid {
  start: vec3f,
  rowsASlice: u32,
  slicesAMetre: vec3f,
  rows: array<vec4u, constants::LAMP_GRID_ROWS>,
}

@group(0) @binding(8) var<uniform> lamps: array<Lamp, constants::MAX_LAMPS>;
@group(0) @binding(9) var<uniform> lampGrid: LampGrid;

// WebGL2 promises no uniform so large, and replaces these three.
fn lampAt(index: u32) -> Lamp {
  return lamps[index];
}

fn lampGridRow(index: u32) -> vec4u {
  return lampGrid.rows[index];
}

fn lampSlices(position: vec3f) -> vec3u {
  return slicesAt((position - lampGrid.start) * lampGrid.slicesAMetre) * lampGrid.rowsASlice;
}

fn slicesAt(place: vec3f) -> vec3u {
  return vec3u(clamp(place, vec3f(0.0), vec3f(f32(LAMP_SLICES - 1u)))) + vec3u(0u, 1u, 2u) * LAMP_SLICES;
}

// The lamps of one cluster that are still to come: the words of its mask, and the bits of the word in hand.
struct NearLamps {
  slices: vec3u,
  words: u32,
  word: u32,
  bits: u32,
}

fn lampsNear(position: vec3f) -> NearLamps {
  let slices = lampSlices(position);
  return NearLamps(slices, lampGridRow(slices.x).x & lampGridRow(slices.y).x & lampGridRow(slices.z).x, 0u, 0u);
}

fn hasLamp(near: ptr<function, NearLamps>) -> bool {
  while ((*near).bits == 0u && (*near).words != 0u) {
    let word = countTrailingZeros((*near).words);
    let rows = (*near).slices + 1u + word / 4u;
    (*near).words &= (*near).words - 1u;
    (*near).word = word;
    (*near).bits = (lampGridRow(rows.x) & lampGridRow(rows.y) & lampGridRow(rows.z))[word % 4u];
  }
  return (*near).bits != 0u;
}

// Call it only when `hasLamp`.
fn takeLamp(near: ptr<function, NearLamps>) -> Lamp {
  let bit = countTrailingZeros((*near).bits);
  (*near).bits &= (*near).bits - 1u;
  return lampAt(32u * (*near).word + bit);
}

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
