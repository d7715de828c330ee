// The steps of bloom. Places are in texels, so that each level is exactly half of the last at any size.
#import "../fullscreen.wgsl"

struct Bloom {
  // What was stored in place of the background's colour, which does not glow.
  standIn: vec3f,
  // From what is stored to exposed radiance.
  gain: f32,
  // The share of what is bright that is scattered.
  share: f32,
}

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var<uniform> bloom: Bloom;
@group(0) @binding(3) var picture: texture_2d<f32>;

// Exposed radiance begins to glow at the first of these, and does so fully from the second. A hard threshold would flicker.
const GLOWS = vec2f(0.6, 2.0);
// A sun's glint may be thousands of times white in one frame and miss every pixel in the next, so no more than this glows.
const MOST_GLOW = 200.0;

// The light that leaves a pixel.
fn scattered(texel: vec4f) -> vec3f {
  let own = max(texel.rgb - texel.a * bloom.standIn, vec3f(0.0));
  let peak = max(max(own.r, own.g), own.b) * bloom.gain;
  return own * (bloom.share * smoothstep(GLOWS.x, GLOWS.y, peak) * MOST_GLOW / max(peak, MOST_GLOW));
}

// Three by three bilinear taps, `reach` texels apart. `side` is the weight of each outer row and column.
fn nineTaps(place: vec2f, reach: f32, side: f32) -> vec4f {
  let texel = 1.0 / vec2f(textureDimensions(source));
  var total = vec4f(0.0);
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      let weights = select(vec2f(side), vec2f(1.0 - 2.0 * side), vec2i(x, y) == vec2i(0));
      total += weights.x * weights.y * textureSampleLevel(source, bilinear, (place + vec2f(vec2i(x, y)) * reach) * texel, 0.0);
    }
  }
  return total;
}

// The kernel 1 3 3 1 each way. A plain mean of four would move a point to the middle of its square.
@fragment
fn takeBright(in: Fullscreen) -> @location(0) vec4f {
  let last = vec2i(textureDimensions(picture)) - 1;
  var total = vec3f(0.0);
  for (var y = -1; y <= 2; y++) {
    for (var x = -1; x <= 2; x++) {
      let weight = (2.0 - abs(f32(x) - 0.5)) * (2.0 - abs(f32(y) - 0.5)) / 16.0;
      total += weight * scattered(textureLoad(picture, clamp(vec2i(in.position.xy) * 2 + vec2i(x, y), vec2i(0), last), 0));
    }
  }
  return vec4f(total, 1.0);
}

// The kernel 1 5 10 10 5 1 each way. A narrower one would make the glow of a moving point wobble.
@fragment
fn halveGlow(in: Fullscreen) -> @location(0) vec4f {
  return nineTaps(in.position.xy * 2.0, 5.0 / 3.0, 0.1875);
}

@fragment
fn doubleGlow(in: Fullscreen) -> @location(0) vec4f {
  return nineTaps(in.position.xy * 0.5, 1.0, 0.25);
}

// Each pixel loses just what it gave to the glow, so the picture's light is the same in all.
@fragment
fn addGlow(in: Fullscreen) -> @location(0) vec4f {
  let texel = textureLoad(picture, vec2u(in.position.xy), 0);
  let glow = textureSampleLevel(source, bilinear, in.position.xy * 0.5 / vec2f(textureDimensions(source)), 0.0);
  return vec4f(min(texel.rgb - scattered(texel) + glow.rgb, vec3f(65000.0)), texel.a);
}
