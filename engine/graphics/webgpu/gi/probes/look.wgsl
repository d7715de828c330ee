// Some of the picture's pixels, others in each frame, ask for the probes around them.
#import "../../../raster/frame.wgsl"
#import "../../passes/gbuffer/gbuffer.wgsl"
#import "./lookup.wgsl"
#import "../random.wgsl"

@group(2) @binding(5) var gBuffer: texture_2d<u32>;

@compute @workgroup_size(8, 8)
fn look(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy * gi.lookStride + vec2u(gi.lookPhase % gi.lookStride, gi.lookPhase / gi.lookStride);
  let size = textureDimensions(gBuffer);
  if (any(pixel >= size)) {
    return;
  }
  let seen = gBufferAt(gBuffer, (vec2f(pixel) + 0.5) / vec2f(size));
  let random = randoms(vec3u(pixel, gi.frame));
  // Where two cascades blend, each is asked as often as the other, so that one which is fading in is ready in time.
  let cascade = cascadeAt(seen.position, select(0.0, 0.999, random.x < 0.5));
  if (seen.present && cascade < gi.cascadeCount) {
    let place = placeIn(cascade, seen.position, seen.normal + normalize(-sightThrough(seen.position - frame.eye)));
    drawProbe(cascade, place, seen.normal, random.y, true, true);
  }
}
