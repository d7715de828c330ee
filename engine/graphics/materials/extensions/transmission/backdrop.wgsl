// Looks through glass at the backdrop, which passes/see-through/backdrop.wgsl describes.
#import "../../../raster/sky/sky-behind-glass.wgsl"
#import "../../../raster/see-through/constants.ts" as constants

@group(0) @binding(constants::Binding.backdrop) var backdrop: texture_2d_array<f32>;

fn depthOf(position: vec3f) -> f32 {
  return dot(position - frame.eye, frame.forward);
}

fn backdropTexel(uv: vec2f, layer: u32, level: f32) -> vec4f {
  // The sky's sampler wraps from side to side.
  let edge = 0.5 / vec2f(textureDimensions(backdrop, min(u32(ceil(level)), textureNumLevels(backdrop) - 1u)));
  return textureSampleLevel(backdrop, skySampler, clamp(uv, edge, 1.0 - edge), layer, level);
}

fn uvOf(position: vec3f) -> vec2f {
  let clip = frame.matrix * vec4f(position, 1.0);
  return clip.xy / max(clip.w, 1e-9) * vec2f(0.5, -0.5) + 0.5;
}

// The level whose texels are as wide as this many pixels.
fn levelFor(pixels: f32) -> f32 {
  return min(log2(max(pixels, 1.0)), f32(textureNumLevels(backdrop) - 1u));
}

// What is seen by a line of sight that enters glass at `entry`, leaves it `offset` further on, and goes on along
// `direction` in a lobe of `spread` radians. Its alpha is the share of that which is background.
fn backdropBeyond(entry: vec3f, offset: vec3f, direction: vec3f, spread: f32) -> vec4f {
  let depth = depthOf(entry);
  var uv = uvOf(entry + offset);
  // What stands in front of the glass cannot be seen through it, nor may any texel of that be blended in.
  let nearness = textureGather(0, backdrop, skySampler, clamp(uv, 0.51 * frame.pixelSize, 1.0 - 0.51 * frame.pixelSize), 1u);
  uv = select(uv, uvOf(entry), any(nearness * depth > vec4f(1.01)));
  // A thing is blurred the more, the further behind the glass it is. The mean of those nearby keeps the blur even, but
  // some of them may stand in front.
  let here = backdropTexel(uv, 1u, 0.0);
  let around = backdropTexel(uv, 1u, levelFor(spread * depth / pixelWidthAt(depth)));
  let beyond = max(max(around.y / max(around.x, 1e-6), mix(depth, here.y / max(here.x, 1e-6), 0.25)), depth);
  let radius = spread * (beyond - depth) / pixelWidthAt(beyond);
  let level = levelFor(radius);
  // Four taps round off the texels of a coarse level.
  let reach = frame.pixelSize * (0.7 * (exp2(level) - 1.0));
  var things = backdropTexel(uv + reach * vec2f(0.92, 0.38), 0u, level);
  things += backdropTexel(uv + reach * vec2f(-0.38, 0.92), 0u, level);
  things += backdropTexel(uv + reach * vec2f(-0.92, -0.38), 0u, level);
  things = 0.25 * (things + backdropTexel(uv + reach * vec2f(0.38, -0.92), 0u, level));
  return vec4f(things.rgb + backgroundThrough(direction, spread) * things.a, things.a);
}

// The background in a lobe. Fog changes only the sharp one, and its change is carried over.
fn backgroundThrough(direction: vec3f, spread: f32) -> vec3f {
  let seen = backgroundAt(direction, 0.0);
  let blurred = preExposed(skyBehindGlass(direction, sqrt(min(0.5 * spread, 1.0))));
  return max(seen.rgb + (blurred - preExposed(skyBehind(direction, 0.0))) * seen.a, vec3f(0.0));
}
