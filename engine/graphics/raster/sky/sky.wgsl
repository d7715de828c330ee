#import "./gradient-light.wgsl"
#import "./panorama-mapping.wgsl"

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
  return gradientDiffuse(normal);
}

fn skyReflection(direction: vec3f, roughness: f32) -> vec3f {
  if (PANORAMA) {
    let layers = f32(textureNumLayers(blurredPanorama));
    let position = roughness * layers;
    let upper = min(floor(position), layers - 1.0);
    let uv = panoramaUv(direction);
    var lower: vec3f;
    if (upper == 0.0) {
      lower = skyRadiance(direction, roughness * roughness);
    } else {
      lower = blurredLayer(uv, u32(upper - 1.0));
    }
    // A lobe's width goes with the square of roughness.
    return mix(lower, blurredLayer(uv, u32(upper)), (position * position - upper * upper) / (2.0 * upper + 1.0));
  }
  return gradientReflection(direction, roughness);
}
