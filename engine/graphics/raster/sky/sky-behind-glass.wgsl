#import "./sky.wgsl"

// What `skyBehind` gives, seen through rough glass.
fn skyBehindGlass(direction: vec3f, roughness: f32) -> vec3f {
  if (PANORAMA && frame.background.w == 0.0 && frame.skyHorizon.g == 0.0) {
    return skyReflection(direction, roughness);
  }
  // A gradient has only its horizon to blur. These are the middles of equal shares of a GGX lobe's slopes.
  var sum = vec3f(0.0);
  for (var share = -5.0 / 6.0; share < 1.0; share += 1.0 / 3.0) {
    let rise = 2.0 * roughness * roughness * share * inverseSqrt(1.0 - share * share);
    sum += skyBehind(normalize(direction + vec3f(0.0, rise, 1e-6)), 0.0) / 6.0;
  }
  return sum;
}
