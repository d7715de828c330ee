// Copies the pool's probes out, in the form that seed.wgsl takes them in.
#import "./seed.wgsl"
#import "../../../device/workgroup.ts" as workgroup

// A thread for each slot. One that holds no light of the scene as it is gets the cell NO_SLOT.
@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn takeSeeds(@builtin(global_invocation_id) id: vec3u) {
  let probe = &probes[id.x];
  let seed = &seeds[id.x];
  let state = (*probe).state;
  (*seed).cell = NO_SLOT;
  if (state == FREE || state == NEW || isOutdated(id.x)) {
    return;
  }
  (*seed).cell = (*probe).cell;
  (*seed).word = grid[(*probe).cell];
  if (state == DEAD) {
    return;
  }
  (*seed).harmonics = (*probe).harmonics;
  (*seed).rough = u32((*probe).calm < settlingRays(id.x).x);
  for (var texel = 0u; texel < TEXELS; texel++) {
    (*seed).depths[texel] = pack4x8unorm(vec4f(unpackDepth(texels[id.x].depth[texel]) / vec3f(FARTHEST, FARTHEST, 1.0), 0.0));
  }
  for (var texel = 0u; texel < RADIANCE_SIDE * RADIANCE_SIDE; texel++) {
    let light = radianceAround(id.x, 2 * vec2i(vec2u(texel % RADIANCE_SIDE, texel / RADIANCE_SIDE)));
    (*seed).radiance[3u * texel] = light.r;
    (*seed).radiance[3u * texel + 1u] = light.g;
    (*seed).radiance[3u * texel + 2u] = light.b;
  }
}
