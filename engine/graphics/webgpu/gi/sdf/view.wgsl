// The views `bricks` and `cards`: what a probe's ray would find through each pixel.
#import "../../../raster/fullscreen.wgsl"
#import "../../../raster/frame.wgsl"
#import "./hit-surface.wgsl"
#import "../random.wgsl"

struct SdfView {
  eye: vec3f,
  finestVoxel: f32,
}

override SHOWS_CARDS = false;

@group(0) @binding(1) var<uniform> view: SdfView;

const TO_SUN = vec3f(0.42, 0.8, 0.43);
const INSIDE = vec3f(0.85, 0.22, 0.1);

// A hue for each cascade, and a shade for each brick.
fn brickColor(point: vec3f, hit: BrickHit) -> vec3f {
  let cascade = round(log2(hit.voxel / view.finestVoxel));
  let hue = 0.72 + 0.2 * cos(6.2832 * (0.21 * cascade + vec3f(0.92, 0.73, 0.4)));
  let place = point / (hit.voxel * CELL_VOXELS);
  let shade = mix(0.7, 1.0, randoms(bitcast<vec3u>(vec3i(floor(place - hit.normal * 0.02)))).x);
  let fromEdge = 0.5 - abs(fract(place) - 0.5) + hit.normal * hit.normal * 0.2;
  return hue * hue * shade * mix(0.6, 1.0, smoothstep(0.01, 0.05, min(fromEdge.x, min(fromEdge.y, fromEdge.z))));
}

fn lighting(normal: vec3f, direction: vec3f) -> f32 {
  return 0.35 + 0.1 * normal.y + 0.4 * saturate(dot(normal, TO_SUN)) + 0.3 * saturate(-dot(normal, direction));
}

@fragment
fn showSdf(pixel: Fullscreen) -> @location(0) vec4f {
  let start = view.eye + unproject(pixel.uv, 0.0);
  let direction = normalize(sightLine(pixel.uv));
  let hit = marchBricks(start, direction, 1e30);
  if (hit.inside) {
    return vec4f(INSIDE, 1.0);
  }
  if (hit.distance >= 1e30) {
    return vec4f(mix(vec3f(0.012, 0.016, 0.026), vec3f(0.05, 0.07, 0.11), saturate(direction.y + 0.6)), 1.0);
  }
  let point = start + direction * hit.distance;
  if (!SHOWS_CARDS) {
    return vec4f(brickColor(point, hit) * lighting(hit.normal, direction), 1.0);
  }
  let surface = hitSurface(hit, point);
  // The colour buffer holds half floats.
  return vec4f(min(surface.albedo * lighting(surface.normal, direction) + surface.emission, vec3f(65000.0)), 1.0);
}
