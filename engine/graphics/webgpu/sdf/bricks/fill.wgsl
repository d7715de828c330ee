// Fills bricks, each from its own list of instances.
#import "../instances/instance-distance.wgsl"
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

// In voxels: the most by which the SDFs of two meshes in one plane differ.
const RIVAL_REACH = 0.25;

@compute @workgroup_size(8, 8)
fn fillBricks(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) column: vec3u) {
  let job = brickJobs[group.x];
  let corner = brickCorner(job.brick);
  for (var z = 0u; z < BRICK_SAMPLES; z++) {
    let place = vec3u(column.xy, z);
    let point = job.corner + vec3f(vec3i(place)) * job.voxel;
    var nearest = vec2f(1e30);
    var slot = 0u;
    var second = 1e30;
    var rival = 0u;
    for (var i = job.firstMember; i < job.memberEnd; i++) {
      let member = brickMembers[i];
      let distance = instanceDistance(member & 0xffffu, point, job.voxel);
      rival = select(select(rival, member, distance < second), slot, distance < nearest.x);
      second = min(second, max(distance, nearest.x));
      slot = select(slot, member, distance < nearest.x);
      nearest = min(nearest, vec2f(distance, select(1e30, distance, member > 0xffffu)));
    }
    var levels = round(min(nearest / job.voxel, vec2f(8.0)) * BRICK_LEVELS + BRICK_ZERO_LEVEL);
    if (MESH_SDFS && ((place.x + place.y + z) & 1u) == 1u && second < min(nearest.x + RIVAL_REACH * job.voxel, 1e29) && levels.x == levels.y) {
      if (instanceSdfs[slot & 0xffffu].form == FORM_MESH && instanceSdfs[rival & 0xffffu].form == FORM_MESH) {
        slot = rival;
        levels.y -= 1.0;
      }
    }
    textureStore(filledBricks, corner + place, vec4f(levels, f32(i32(slot & 255u)), f32(i32((slot >> 8u) & 255u))) / 255.0);
  }
}
