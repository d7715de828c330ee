// Some of the picture's pixels, others in each frame, ask for the probes around them.
#import "../../passes/frame.wgsl"
#import "../../passes/gbuffer/gbuffer.wgsl"
#import "./lookup.wgsl"
#import "./random.wgsl"

@group(1) @binding(0) var<uniform> gi: Gi;
@group(1) @binding(1) var<storage> grid: array<u32>;
@group(1) @binding(2) var<storage, read_write> stamps: array<Stamps>;
@group(1) @binding(3) var<storage> texels: array<Texels>;
@group(1) @binding(4) var gBuffer: texture_2d<u32>;

@compute @workgroup_size(8, 8)
fn look(@builtin(global_invocation_id) id: vec3u) {
  let pixel = id.xy * gi.lookStride + vec2u(gi.lookPhase % gi.lookStride, gi.lookPhase / gi.lookStride);
  if (any(pixel >= textureDimensions(gBuffer))) {
    return;
  }
  let seen = gBufferAt(gBuffer, pixel);
  let random = randoms(vec3u(pixel, gi.frame));
  // Where two cascades blend, each is asked as often as the other, so that one which is fading in is ready in time.
  let cascade = cascadeAt(seen.position, select(0.0, 0.999, random.x < 0.5));
  if (seen.present && cascade < gi.cascadeCount) {
    let place = placeIn(cascade, seen.position, seen.normal + normalize(-sightThrough(seen.position - frame.eye)));
    drawProbe(cascade, place, seen.normal, random.y, true, true);
  }
}
