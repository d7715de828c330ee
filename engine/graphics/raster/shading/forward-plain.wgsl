// forward.wgsl without the panorama, which is all that most pages fetch. These functions stand in for those of sky.wgsl.
#import "../sky/gradient-light.wgsl"
#import "../lights/no-lamps.wgsl"

fn skyBehind(direction: vec3f, spread: f32) -> vec3f {
  return select(gradientSky(direction), frame.background.rgb, frame.background.w > 0.0);
}

fn skyDiffuse(normal: vec3f) -> vec3f {
  return gradientDiffuse(normal);
}

fn skyReflection(direction: vec3f, roughness: f32) -> vec3f {
  return gradientReflection(direction, roughness);
}
