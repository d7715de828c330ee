// Each texel holds the farthest depth under it. Depth is reversed, so that is the least.
#import "./constants.ts" as constants

const BLOCK: u32 = constants::BLOCK;

@group(0) @binding(0) var depths: texture_depth_multisampled_2d;
@group(0) @binding(1) var finer: texture_2d<f32>;
@group(0) @binding(2) var level: texture_storage_2d<r32float, write>;

// Every sample counts, so that no gap through which the picture shows anything is missed.
@compute @workgroup_size(8, 8)
fn finestLevel(@builtin(global_invocation_id) id: vec3u) {
  let end = min((id.xy + 1u) * BLOCK, textureDimensions(depths));
  var farthest = 1.0;
  for (var y = id.y * BLOCK; y < end.y; y++) {
    for (var x = id.x * BLOCK; x < end.x; x++) {
      let at = vec2u(x, y);
      farthest = min(farthest, min(min(textureLoad(depths, at, 0), textureLoad(depths, at, 1)), min(textureLoad(depths, at, 2), textureLoad(depths, at, 3))));
    }
  }
  if (all(id.xy < textureDimensions(level))) {
    textureStore(level, id.xy, vec4f(farthest));
  }
}

@compute @workgroup_size(8, 8)
fn coarserLevel(@builtin(global_invocation_id) id: vec3u) {
  let low = 2u * id.xy;
  let high = min(low + 1u, textureDimensions(finer) - 1u);
  if (all(id.xy < textureDimensions(level))) {
    let across = min(textureLoad(finer, vec2u(high.x, low.y), 0), textureLoad(finer, vec2u(low.x, high.y), 0));
    textureStore(level, id.xy, min(across, min(textureLoad(finer, low, 0), textureLoad(finer, high, 0))));
  }
}
