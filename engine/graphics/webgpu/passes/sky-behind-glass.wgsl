#import "./sky.wgsl"

// What `skyBehind` gives, seen through rough glass. Only a panorama has detail to blur.
fn skyBehindGlass(direction: vec3f, roughness: f32) -> vec3f {
  if (PANORAMA && frame.background.w == 0.0 && frame.skyHorizon.g == 0.0) {
    return skyReflection(direction, roughness);
  }
  return skyBehind(direction, 0.0);
}
