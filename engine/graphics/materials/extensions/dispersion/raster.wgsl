#extend "../volume/raster.wgsl"
#import "./bsdf.wgsl"

fn seenThrough(surface: Surface, ior: f32) -> vec4f {
  let spread = dispersionSpread(ior);
  let red = base_seenThrough(surface, ior - spread);
  let green = base_seenThrough(surface, ior);
  let blue = base_seenThrough(surface, ior + spread);
  return vec4f(red.r, green.g, blue.b, min(min(red.a, green.a), blue.a));
}
