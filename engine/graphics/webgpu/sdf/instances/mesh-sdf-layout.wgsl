#import "./plan/layout.ts" as layout

const SDF_CELLS: u32 = layout::CELLS_AT;
const SDF_LEVELS: u32 = layout::LEVELS_AT;
const SDF_BORDER: u32 = layout::BORDER;
const SDF_BAND: f32 = layout::BAND;

// A sample has 14 bits of nearness, over the octahedral direction to the nearest point in 9 and 9. So the nearest of
// several is the greatest, and 0 is none.
const SDF_STEPS = 16382.0;

fn packOffset(direction: vec3f, distance: f32) -> u32 {
  let flat = direction / dot(abs(direction), vec3f(1.0));
  let folded = select(flat.xy, (1.0 - abs(flat.yx)) * select(vec2f(-1.0), vec2f(1.0), flat.xy >= vec2f(0.0)), flat.z < 0.0);
  let bits = vec2u(folded * 255.0 + 255.5);
  return (u32((1.0 - distance / SDF_BAND) * SDF_STEPS + 1.5) << 18u) | (bits.y << 9u) | bits.x;
}

// The direction, and the distance in cells.
fn unpackOffset(word: u32) -> vec4f {
  let folded = vec2f(vec2i(i32(word & 511u), i32((word >> 9u) & 511u))) * (1.0 / 255.0) - 1.0;
  let z = 1.0 - abs(folded.x) - abs(folded.y);
  let xy = folded + select(vec2f(max(-z, 0.0)), vec2f(min(z, 0.0)), folded >= vec2f(0.0));
  return vec4f(normalize(vec3f(xy, z)), (SDF_STEPS + 1.0 - f32(i32(word >> 18u))) * (SDF_BAND / SDF_STEPS));
}

// A level's last sample. Like its first, it is always empty.
fn lastSdfSample(cells: vec3u, level: u32) -> vec3u {
  return (cells >> vec3u(level)) + 2u * SDF_BORDER + 1u;
}

// By axis, the parts of a sample's place in its level's table, and in its brick. Each adds up to an index.
fn placeInTable(sample: vec3u, last: vec3u) -> vec3u {
  let bricks = (last.xy >> vec2u(2u)) + 1u;
  return (sample >> vec3u(2u)) * vec3u(1u, bricks.x, bricks.x * bricks.y);
}

fn placeInBrick(sample: vec3u) -> vec3u {
  return (sample & vec3u(3u)) * vec3u(1u, 4u, 16u);
}

fn sumOfPlaces(places: vec3u) -> u32 {
  return places.x + places.y + places.z;
}
