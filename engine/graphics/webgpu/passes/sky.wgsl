#import "./panorama-mapping.wgsl"
#import "./sky-gradient.wgsl"

override PANORAMA = false;

@group(0) @binding(5) var panorama: texture_2d<f32>;
// The panorama as surfaces of evenly rising roughness reflect it. The last layer is also its diffuse light.
@group(0) @binding(6) var blurredPanorama: texture_2d_array<f32>;
@group(0) @binding(7) var skySampler: sampler;

fn panoramaTurn() -> f32 {
  return frame.skyTurn;
}

fn blurredLayer(uv: vec2f, layer: u32) -> vec3f {
  return textureSampleLevel(blurredPanorama, skySampler, uv, layer, 0.0).rgb * frame.skyIntensity;
}

// `spread` is the angle that a pixel takes in.
fn skyRadiance(direction: vec3f, spread: f32) -> vec3f {
  if (PANORAMA) {
    let level = log2(max(spread * f32(textureDimensions(panorama).y) / PI, 1.0));
    return textureSampleLevel(panorama, skySampler, panoramaUv(direction), level).rgb * frame.skyIntensity;
  }
  return gradientSky(direction);
}

// What the camera sees behind things, which need not be what lights them.
fn skyBehind(direction: vec3f, spread: f32) -> vec3f {
  if (frame.background.w > 0.0) {
    return frame.background.rgb;
  }
  // Only a panorama with a backdrop has a gradient as well.
  if (PANORAMA && frame.skyHorizon.g == 0.0) {
    return skyRadiance(direction, spread);
  }
  return gradientSky(direction);
}

// What a white Lambert surface shows under the open sky.
fn skyDiffuse(normal: vec3f) -> vec3f {
  if (PANORAMA) {
    return blurredLayer(panoramaUv(normal), textureNumLayers(blurredPanorama) - 1u);
  }
  // Parabolas through the cosine-weighted means of skyRadiance's two weights, facing down, sideways and up.
  let y = normal.y;
  let glow = dot(normal, frame.skyGlow) * 0.7;
  return gradient(0.305 + y * (0.4 + 0.095 * y), 0.299 + y * (0.118 * y - 0.417), glow);
}

fn skyReflection(direction: vec3f, roughness: f32) -> vec3f {
  let sharp = skyRadiance(direction, roughness * roughness);
  if (PANORAMA) {
    let layers = f32(textureNumLayers(blurredPanorama));
    let position = roughness * layers;
    let upper = min(floor(position), layers - 1.0);
    let uv = panoramaUv(direction);
    let lower = select(blurredLayer(uv, u32(max(upper - 1.0, 0.0))), sharp, upper == 0.0);
    // A lobe's width goes with the square of roughness.
    return mix(lower, blurredLayer(uv, u32(upper)), (position * position - upper * upper) / (2.0 * upper + 1.0));
  }
  return mix(sharp, skyDiffuse(direction), smoothstep(0.05, 0.7, roughness));
}
