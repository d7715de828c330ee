// The forward pass, with the probes' light in place of the open sky's.
#import "../passes/shading.wgsl"
#import "../passes/lamp-lighting.wgsl"
#import "./detail/read.wgsl"
#import "./probes/surroundings.wgsl"

@group(2) @binding(0) var<uniform> gi: Gi;
@group(2) @binding(1) var<storage> grid: array<u32>;
@group(2) @binding(2) var<storage, read_write> stamps: array<Stamps>;
@group(2) @binding(3) var<storage> probes: array<Probe>;
@group(2) @binding(4) var<storage> texels: array<Texels>;
@group(2) @binding(5) var gBuffer: texture_2d<u32>;

// What is seen through is not in the G-buffer, so it asks for its probes here.
override ASKS = BLENDS;

// In widths of a pixel.
const FARTHEST_OVERSHOOT = 8.0;

// A pixel on the edge of a floor is shaded at its middle, which may lie past the wall, out in the sun. This brings it
// back to what that middle shows.
fn insideCorners(surface: Surface, pixel: vec2f) -> Surface {
  let seen = gBufferAt(gBuffer, vec2u(pixel));
  let most = FARTHEST_OVERSHOOT * pixelWidthAt(distance(surface.position, frame.eye));
  var moved = surface;
  moved.position += surface.toEye * select(0.0, clamp(dot(seen.position - surface.position, surface.toEye), 0.0, most), seen.present);
  return moved;
}

// What the strong emitters add. Their size widens the highlight (Karis, "Real shading in Unreal Engine 4", 2013).
fn emittersLight(surface: Surface, albedo: vec2f, detail: Detail) -> vec3f {
  var glossy = surface;
  glossy.diffuse = vec3f(0.0);
  glossy.roughness = sqrt(min(length(vec2f(surface.roughness * surface.roughness, 0.5 * detail.spread)), 1.0));
  let highlight = reflected(glossy, detail.toLight) / max(dot(surface.normal, detail.toLight), 0.05);
  let diffuse = surface.diffuse * pastGloss(surface, albedo) / PI;
  return select(vec3f(0.0), (diffuse + highlight) * detail.irradiance, brightness(detail.irradiance) > 0.0);
}

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  let around = surroundingsOf(insideCorners(surface, pixel), reflectionDirection(surface));
  let detail = detailAt(surface, pixel);
  // A map of occlusion has the same corners in it.
  let unhidden = min(detail.open, open);
  // Whatever hides the light is taken to be of the same stuff, and to bounce it back and forth. It never adds to it.
  let nearby = around.diffuse * unhidden + emitted * (1.0 - unhidden);
  let diffuse = min(nearby / max(1.0 - surface.diffuse * (1.0 - unhidden), vec3f(1e-4)), around.diffuse);
  var light = environmentLight(surface, albedo, diffuse, around.reflection * unhidden);
  if (AREA_LIGHT) {
    light += emittersLight(surface, albedo, detail);
  }
  return light * gi.intensity;
}
