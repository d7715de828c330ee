// Weighs the eight probes around a surface.
#import "./read.wgsl"

// A probe that is more spacings than this behind a surface cannot be moved in front of it.
const DEEPEST_WANTED = -0.42;
// A probe that has not been traced counts for this, so that it outweighs only those that cannot see the surface.
const AWAITED_WEIGHT = 0.03;
// Probes that count for less than this between them cannot see a hit, and may be on the other side of a wall.
const UNSEEN_WEIGHT = 1e-5;

struct Corner {
  cell: u32,
  slot: u32,
  fromProbe: vec3f,
  // Its weight before the visibility test, which is 0 for a probe that gives no light.
  weight: f32,
  awaited: f32,
  wanted: bool,
}

fn cornerOf(cascade: u32, wrap: vec3u, place: vec3f, normal: vec3f, index: u32) -> Corner {
  let step = (vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u);
  let cell = cellAt(cascade, vec3u(vec3i(place)) + step + wrap);
  let word = grid[cell];
  let offset = fract(place) - vec3f(vec3i(step));
  let fromProbe = offset - shiftOf(word);
  let height = -dot(fromProbe, normal);
  let shares = 1.0 - abs(offset);
  let trilinear = shares.x * shares.y * shares.z;
  let front = frontWeight(height);
  let shines = (word & SHINES) != 0u;
  return Corner(
    cell,
    word & SLOT_BITS,
    fromProbe,
    select(0.0, trilinear * max(front, BEHIND_WEIGHT), shines),
    select(0.0, trilinear * front * AWAITED_WEIGHT, (word & (SHINES | BURIED)) == 0u),
    height > select(DEEPEST_WANTED, BEHIND, shines),
  );
}

fn visibility(corner: Corner) -> f32 {
  return visibilityAt(length(corner.fromProbe), depthIn(corner.slot, mapPlace(corner.fromProbe)).xy);
}

fn askFor(corner: Corner, byPixel: bool) {
  if (corner.wanted) {
    stamps[corner.cell].wanted = 2u * gi.frame + u32(byPixel);
  }
}

// Draws one of the eight by its weight, which costs an eighth of reading them all. NO_SLOT where light is still awaited,
// or where none of them sees the surface.
fn drawProbe(cascade: u32, place: vec3f, normal: vec3f, random: f32, asks: bool, byPixel: bool) -> u32 {
  let wrap = gi.cascades[cascade].wrap;
  var sum = UNSEEN_WEIGHT;
  var rest = random;
  // Its slot, its cell, and whether it sees the surface plainly.
  var drawn = vec3u(NO_SLOT, 0u, 0u);
  for (var i = 0u; i < 8u; i++) {
    let corner = cornerOf(cascade, wrap, place, normal, i);
    if (asks) {
      askFor(corner, byPixel);
    }
    let visible = visibility(corner);
    let weight = corner.weight * visible + corner.awaited;
    sum += weight;
    let chance = weight / max(sum, 1e-37);
    let taken = rest < chance;
    rest = min(select(rest - chance, rest, taken) / select(1.0 - chance, chance, taken), 0.999999);
    drawn = select(drawn, vec3u(select(NO_SLOT, corner.slot, corner.weight > 0.0), corner.cell, u32(corner.wanted && visible > 0.5)), taken);
  }
  if (asks && drawn.x != NO_SLOT && drawn.z != 0u) {
    stamps[drawn.y].used = gi.frame;
    if (byPixel) {
      stamps[drawn.y].seen = gi.frame;
    }
  }
  return drawn.x;
}
