// The forward pass, with the probes' light in place of the open sky's.
#import "../render/shading.wgsl"
#import "./detail/read.wgsl"
#import "./probes/surroundings.wgsl"

@group(2) @binding(0) var<uniform> gi: Gi;
@group(2) @binding(1) var<storage> grid: array<u32>;
@group(2) @binding(2) var<storage, read_write> stamps: array<Stamps>;
@group(2) @binding(3) var<storage> probes: array<Probe>;
@group(2) @binding(4) var<storage> texels: array<Texels>;

// What the strong emitters add. Their size widens the highlight (Karis, "Real shading in Unreal Engine 4", 2013).
fn emittersLight(surface: Surface, albedo: vec2f, detail: Detail) -> vec3f {
  var glossy = surface;
  glossy.diffuse = vec3f(0.0);
  glossy.roughness = sqrt(min(length(vec2f(surface.roughness * surface.roughness, 0.5 * detail.spread)), 1.0));
  let highlight = reflected(glossy, detail.toLight) / max(dot(surface.normal, detail.toLight), 0.05);
  let diffuse = surface.diffuse * (1.0 - dot(surface.coat, albedo)) / PI;
  return select(vec3f(0.0), (diffuse + highlight) * detail.irradiance, brightness(detail.irradiance) > 0.0);
}

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32) -> vec3f {
  // What is seen through is not among the surfaces that ask for probes, so it asks here.
  let around = surroundingsOf(surface, reflectionDirection(surface), BLENDS);
  let detail = detailAt(surface, pixel);
  // A map of occlusion has the same corners in it.
  let unhidden = min(detail.open, open);
  // Whatever hides the light is taken to be of the same colour, and to bounce it back and forth.
  let bounced = unhidden / max(1.0 - surface.diffuse * (1.0 - unhidden), vec3f(1e-4));
  let light = environmentLight(surface, albedo, around.diffuse * bounced, around.reflection * unhidden);
  return (light + emittersLight(surface, albedo, detail)) * gi.intensity;
}
