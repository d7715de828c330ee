#extend "../volume/traced.wgsl"
#import "./bsdf.wgsl"

// Once a path has met glass that disperses, it carries one channel alone: -1 for red, 0 for green and 1 for blue.
var<private> channel: f32;
var<private> isSplit: bool;

fn startPath(pixel: vec2u) -> Path {
  isSplit = false;
  return base_startPath(pixel);
}

fn volumeIor() -> f32 {
  let ior = base_volumeIor();
  return max(ior + channel * dispersionSpread(ior), 1.0);
}

fn bentDirection(path: ptr<function, Path>, hit: Hit, surface: Surface, random: vec2f) -> vec3f {
  if (!isSplit && dispersionValues().dispersion > 0.0) {
    isSplit = true;
    channel = floor(3.0 * nextPair().x) - 1.0;
    path.throughput *= select(vec3f(0.0), vec3f(3.0), vec3f(-1.0, 0.0, 1.0) == vec3f(channel));
  }
  return base_bentDirection(path, hit, surface, random);
}
