// Temporal upscaling, by back-projection (Irani and Peleg, "Improving resolution by image registration", 1991). With
// MSAA a drawn pixel is the mean of all that it covers, so a plain average of frames would stay as soft as each. Here
// the history is corrected by how far its own mean over that pixel is off, and the jitter then draws out finer detail.
#import "../../../raster/fullscreen.wgsl"

struct Upscaling {
  // In drawn pixels: this frame's, and the last one's.
  jitter: vec2f,
  lastJitter: vec2f,
  // From the history's pre-exposure to this frame's, or 0 with no history.
  gain: f32,
}

@group(0) @binding(0) var<uniform> upscaling: Upscaling;
@group(0) @binding(1) var drawn: texture_2d<f32>;
@group(0) @binding(2) var kept: texture_2d<f32>;
@group(0) @binding(3) var gBuffer: texture_2d<u32>;
@group(0) @binding(4) var motion: texture_2d<f32>;
@group(0) @binding(5) var bilinear: sampler;

// The share of that error which is taken off in a frame, and the share of the history that the frame itself replaces.
const CORRECTION = 0.5;
const FORGETTING = 0.04;

fn keptAt(uv: vec2f) -> vec4f {
  return textureSampleLevel(kept, bilinear, uv, 0.0) * vec4f(vec3f(upscaling.gain), 1.0);
}

// Catmull and Rom's filter in five bilinear taps, without its corners. A bilinear one would blur it more in each frame.
fn sharplyKeptAt(uv: vec2f) -> vec4f {
  let size = vec2f(textureDimensions(kept));
  let first = floor(uv * size - 0.5) + 0.5;
  let t = uv * size - first;
  let before = -0.5 * t * (1.0 - t) * (1.0 - t);
  let after = -0.5 * t * t * (1.0 - t);
  let between = 1.0 - before - after;
  let middle = (first + t * (0.5 + t * (2.0 - 1.5 * t)) / between) / size;
  let low = (first - 1.0) / size;
  let high = (first + 2.0) / size;
  let weights = vec4f(before.x, after.x, before.y, after.y) * between.yyxx;
  let sides = mat4x4f(keptAt(vec2f(low.x, middle.y)), keptAt(vec2f(high.x, middle.y)), keptAt(vec2f(middle.x, low.y)), keptAt(vec2f(middle.x, high.y)));
  return (keptAt(middle) * between.x * between.y + sides * weights) / (between.x * between.y + dot(weights, vec4f(1.0)));
}

// That of the nearest surface around, so that an edge moves with what it is the edge of.
fn motionAt(uv: vec2f) -> vec2f {
  let size = vec2i(textureDimensions(gBuffer));
  var nearest = vec3u(0u, 0u, 0xffffffffu);
  for (var i = 0; i < 4; i++) {
    let texel = vec2u(clamp(vec2i(uv * vec2f(size) - 0.5) + vec2i(i & 1, i >> 1u), vec2i(0), size - 1));
    // The sky's 0 wraps round to the farthest.
    let depth = textureLoad(gBuffer, texel, 0).x - 1u;
    nearest = select(nearest, vec3u(texel, depth), depth <= nearest.z);
  }
  return textureLoad(motion, nearest.xy, 0).xy;
}

@fragment
fn upscale(in: Fullscreen) -> @location(0) vec4f {
  let size = vec2f(textureDimensions(drawn));
  let place = in.uv * size + upscaling.jitter;
  let own = clamp(floor(place), vec2f(0.0), size - 1.0);
  let smoothed = textureSampleLevel(drawn, bilinear, place / size, 0.0);
  let sample = textureLoad(drawn, vec2i(own), 0);
  var least = min(sample, smoothed);
  var most = max(sample, smoothed);
  for (var i = 0; i < 4; i++) {
    let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i > 1) * f32(2 * (i & 1) - 1);
    let beside = textureLoad(drawn, vec2i(clamp(own + way, vec2f(0.0), size - 1.0)), 0);
    least = min(least, beside);
    most = max(most, beside);
  }

  let lastUv = in.uv - motionAt(place / size) + (upscaling.jitter - upscaling.lastJitter) / size;
  let old = sharplyKeptAt(lastUv);
  let middle = lastUv + (own + 0.5 - place) / size;
  let quarter = 0.25 / size;
  let mean = 0.25 * (keptAt(middle - quarter) + keptAt(middle + quarter) + keptAt(middle + quarter * vec2f(1.0, -1.0)) + keptAt(middle - quarter * vec2f(1.0, -1.0)));

  // A history that is far from anything here was of something else, and would be a ghost.
  let error = sample - mean;
  let misfit = length(error.rgb) / (length(most.rgb - least.rgb) + 0.02 * length(most.rgb) + 1e-9);
  let isKnown = upscaling.gain > 0.0 && all(lastUv == saturate(lastUv));
  let forgotten = select(1.0, mix(FORGETTING, 1.0, smoothstep(0.3, 0.8, misfit)), isKnown);
  return mix(clamp(old + CORRECTION * error, least, most), smoothed, forgotten);
}
