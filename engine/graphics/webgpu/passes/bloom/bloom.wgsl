// What the steps of bloom share. Places are in texels, so that each level is exactly half of the last at any size.
#import "../../device/fullscreen.wgsl"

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

// The mean of four bilinear taps, at the corners of a square.
fn fourTaps(place: vec2f, reach: f32) -> vec3f {
  let texel = 1.0 / vec2f(textureDimensions(source));
  let corners = (place.xyxy + vec4f(-reach, -reach, reach, reach)) * texel.xyxy;
  let upper = textureSampleLevel(source, bilinear, corners.xy, 0.0) + textureSampleLevel(source, bilinear, corners.zy, 0.0);
  let lower = textureSampleLevel(source, bilinear, corners.xw, 0.0) + textureSampleLevel(source, bilinear, corners.zw, 0.0);
  return (upper + lower).rgb * 0.25;
}

@group(0) @binding(3) var picture: texture_2d<f32>;

@fragment
fn takeBright(in: Fullscreen) -> @location(0) vec4f {
  let last = textureDimensions(picture) - 1u;
  var total = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    total += scattered(textureLoad(picture, min(vec2u(in.position.xy) * 2u + vec2u(i % 2u, i / 2u), last), 0));
  }
  return vec4f(total * 0.25, 1.0);
}

// The kernel 1 5 10 10 5 1 each way, in nine taps. A narrower one would make the glow of a moving point wobble.
@fragment
fn halveGlow(in: Fullscreen) -> @location(0) vec4f {
  let texel = 1.0 / vec2f(textureDimensions(source));
  var total = vec4f(0.0);
  for (var y = -1; y <= 1; y++) {
    for (var x = -1; x <= 1; x++) {
      let weight = select(0.1875, 0.625, x == 0) * select(0.1875, 0.625, y == 0);
      total += weight * textureSampleLevel(source, bilinear, (in.position.xy * 2.0 + vec2f(vec2i(x, y)) * (5.0 / 3.0)) * texel, 0.0);
    }
  }
  return total;
}

@fragment
fn doubleGlow(in: Fullscreen) -> @location(0) vec4f {
  return vec4f(fourTaps(in.position.xy * 0.5, 0.5), 1.0);
}

// Each pixel loses just what it gave to the glow, so the picture's light is the same in all.
@fragment
fn addGlow(in: Fullscreen) -> @location(0) vec4f {
  let texel = textureLoad(picture, vec2u(in.position.xy), 0);
  return vec4f(min(texel.rgb - scattered(texel) + fourTaps(in.position.xy * 0.5, 0.25), vec3f(65000.0)), texel.a);
}
