// The depth pyramid of screen.wgsl: in each square of the picture, the nearest depth of either layer, in clip space.
#import "../../../raster/frame.wgsl"

@group(2) @binding(0) var opaque: texture_2d<u32>;
@group(2) @binding(1) var glass: texture_2d<u32>;
@group(2) @binding(2) var finer: texture_2d<f32>;
@group(2) @binding(3) var level: texture_storage_2d<r32float, write>;

fn clipDepth(layer: texture_2d<u32>, uv: vec2f) -> f32 {
  let size = vec2f(textureDimensions(layer));
  let depth = bitcast<f32>(textureLoad(layer, vec2i(min(uv * size, size - 1.0)), 0).x);
  let clip = frame.matrix * vec4f(frame.eye + unproject(uv, depth), 1.0);
  return select(0.0, clip.z / clip.w, depth > 0.0);
}

@compute @workgroup_size(8, 8)
fn firstLevel(@builtin(global_invocation_id) id: vec3u) {
  var nearest = 0.0;
  for (var i = 0u; i < 4u; i++) {
    let uv = min((vec2f(2u * id.xy + vec2u(i & 1u, i >> 1u)) + 0.5) * frame.pixelSize, vec2f(1.0));
    nearest = max(nearest, max(clipDepth(opaque, uv), clipDepth(glass, uv)));
  }
  if (all(id.xy < textureDimensions(level))) {
    textureStore(level, id.xy, vec4f(nearest));
  }
}

@compute @workgroup_size(8, 8)
fn nextLevel(@builtin(global_invocation_id) id: vec3u) {
  if (all(id.xy < textureDimensions(level))) {
    let at = 2u * id.xy;
    let upper = max(textureLoad(finer, at, 0), textureLoad(finer, at + vec2u(1u, 0u), 0));
    textureStore(level, id.xy, max(upper, max(textureLoad(finer, at + vec2u(0u, 1u), 0), textureLoad(finer, at + 1u, 0))));
  }
}
