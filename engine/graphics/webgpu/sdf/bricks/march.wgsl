// Rays through the bricks. Directions have unit length, and positions are relative to the placing's origin.
// `brickVoxelAt` is in cells.wgsl.
#import "./walk.wgsl"

struct BrickHit {
  // BRICK_MISS if nothing is hit.
  distance: f32,
  slot: u32,
  // Another mesh that lies there too, or else `slot` again.
  rival: u32,
  // The SDF's gradient, turned to the ray's side.
  normal: vec3f,
  // The side of a voxel in the cascade that the ray hit in.
  voxel: f32,
  // It started inside a solid or a thickened sheet, and `distance` is to its way out, or `far` if that is less.
  inside: bool,
}

// A ray that ends in a cell without a brick has met a brick that is due to be filled again, and hits no instance in particular.
fn marchBricks(origin: vec3f, direction: vec3f, far: f32) -> BrickHit {
  let walk = walkBricks(origin, direction, far, false, true);
  let voxel = brickVoxelOf(min(walk.cascade, brickCascades.count - 1u));
  let inside = walk.side < 0.0;
  var hit = BrickHit(select(walk.distance, min(walk.distance, min(far, 1e9)), inside), 0u, 0u, -direction, voxel, inside);
  if (walk.distance < BRICK_MISS && (walk.entry & CELL_BRICK) != 0u) {
    // The crossing is within the last step, and no more than its overstep back. Halve that, then take the secant.
    var outer = vec2f(min(walk.stride, 1.5 * BRICK_OVERSTEP / CELL_VOXELS), 0.0);
    var inner = vec2f(0.0, walk.sdf);
    let half = 0.5 * outer.x;
    let halfway = vec2f(half, distanceBefore(walk, direction, half));
    let isOutside = halfway.y >= 0.0;
    let other = select(outer.x, 0.5 * half, isOutside);
    let second = vec2f(other, distanceBefore(walk, direction, other));
    let isNearer = isOutside && second.y >= 0.0;
    outer = select(second, halfway, isOutside && !isNearer);
    inner = select(select(halfway, second, isOutside), inner, isNearer);
    let back = mix(inner.x, outer.x, saturate(-inner.y / max(outer.y - inner.y, 1e-6)));
    hit.distance = max(hit.distance - back * CELL_VOXELS * voxel, 0.0);

    let place = saturate(walk.within - direction * back) * CELL_VOXELS;
    let first = min(floor(place), vec3f(CELL_VOXELS - 1.0));
    let share = place - first;
    let corner = vec3i(brickCorner(walk.entry >> BRICK_SHIFT)) + vec3i(first);
    var low: vec4f;
    var high: vec4f;
    low.x = brickTexel(corner).x;
    low.y = brickTexel(corner + vec3i(1, 0, 0)).x;
    low.z = brickTexel(corner + vec3i(0, 1, 0)).x;
    low.w = brickTexel(corner + vec3i(1, 1, 0)).x;
    high.x = brickTexel(corner + vec3i(0, 0, 1)).x;
    high.y = brickTexel(corner + vec3i(1, 0, 1)).x;
    high.z = brickTexel(corner + vec3i(0, 1, 1)).x;
    high.w = brickTexel(corner + vec3i(1, 1, 1)).x;
    let level = mix(low, high, share.z);
    let rise = mix((high - low).xz, (high - low).yw, share.x);
    let slope = walk.side * vec3f(
      mix(level.y - level.x, level.w - level.z, share.y),
      mix(level.z - level.x, level.w - level.y, share.x),
      mix(rise.x, rise.y, share.y),
    );
    // Where a coarser cascade's thicker surface has swallowed the ray, the slope may be any way, or none.
    let facing = select(slope, -slope, dot(slope, direction) > 0.0) - direction * 1e-5;
    hit.normal = normalize(facing);
    // Of two samples side by side along the surface, at most one names a rival.
    let lean = abs(hit.normal);
    let aside = select(select(vec3i(0, 0, 1), vec3i(0, 1, 0), lean.y < lean.z), vec3i(1, 0, 0), lean.x < min(lean.y, lean.z));
    let near = brickTexel(corner + vec3i(round(share)));
    let beside = brickTexel(corner + (vec3i(round(share)) ^ aside));
    hit.slot = slotOf(select(near, beside, near.y < near.x));
    hit.rival = slotOf(select(near, beside, beside.y < beside.x));
  }
  return hit;
}

// `castersOnly` passes bodies without `shadows`.
fn bricksBlock(origin: vec3f, direction: vec3f, far: f32, castersOnly: bool) -> bool {
  return walkBricks(origin, direction, far, castersOnly, false).distance < BRICK_MISS;
}

fn distanceBefore(walk: BrickWalk, direction: vec3f, cells: f32) -> f32 {
  return walk.side * brickDistanceOf(sampleBrick(walk.entry, saturate(walk.within - direction * cells)).x);
}

fn slotOf(texel: vec4f) -> u32 {
  let named = vec2u(texel.zw * 255.0 + 0.5);
  return named.x | (named.y << 8u);
}

fn brickTexel(texel: vec3i) -> vec4f {
  return textureLoad(brickAtlas, texel, 0);
}
