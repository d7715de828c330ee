// Fills bricks, each from its own list of instances.
#import "../fields/instance-distance.wgsl"
#import "./brick.wgsl"

struct BrickJob {
  corner: vec3f,
  voxel: f32,
  brick: u32,
  // Its part of `brickMembers`.
  firstMember: u32,
  memberEnd: u32,
}

@group(0) @binding(0) var<storage> brickJobs: array<BrickJob>;
// A slot, and above it whether that instance casts shadows.
@group(0) @binding(1) var<storage> brickMembers: array<u32>;
@group(0) @binding(2) var filledBricks: texture_storage_3d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn fillBricks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) column: vec3u) {
  let job = brickJobs[group.x];
  let corner = brickCorner(job.brick);
  for (var z = 0u; z < BRICK_SAMPLES; z++) {
    let place = vec3u(column.xy, z);
    let point = job.corner + vec3f(vec3i(place)) * job.voxel;
    var nearest = vec2f(1e30);
    var slot = 0u;
    for (var i = job.firstMember; i < job.memberEnd; i++) {
      let member = brickMembers[i];
      let distance = instanceDistance(member & 0xffffu, point, job.voxel);
      slot = select(slot, member, distance < nearest.x);
      nearest = min(nearest, vec2f(distance, select(1e30, distance, member > 0xffffu)));
    }
    let levels = round(min(nearest / job.voxel, vec2f(8.0)) * BRICK_LEVELS + BRICK_ZERO_LEVEL);
    textureStore(filledBricks, corner + place, vec4f(levels, f32(i32(slot & 255u)), f32(i32((slot >> 8u) & 255u))) / 255.0);
  }
}
