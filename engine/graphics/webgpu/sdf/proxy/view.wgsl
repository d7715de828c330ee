// This text is put after query.wgsl. It sphere-traces the distance field, and shades what it meets by the SDF alone.
#import "../../../raster/fullscreen.wgsl"
#import "../../../raster/frame.wgsl"

// The frame's eye, less the grid's origin.
@group(0) @binding(1) var<uniform> eyeInGrid: vec3f;

const CLAY = vec3f(0.82, 0.78, 0.7);
const INSIDE = vec3f(0.85, 0.22, 0.1);
const TO_SUN = vec3f(0.42, 0.8, 0.43);

fn backdrop(direction: vec3f) -> vec3f {
  return mix(vec3f(0.012, 0.016, 0.026), vec3f(0.05, 0.07, 0.11), saturate(direction.y + 0.6));
}

fn shade(point: vec3f, normal: vec3f, direction: vec3f) -> vec3f {
  let voxel = sdfGrid.spacing;
  var openness = 0.0;
  for (var reach = 1.5; reach < 7.0; reach *= 2.0) {
    openness += saturate(sdfSampleLocal(point + normal * reach * voxel).distance / (reach * voxel)) / 3.0;
  }
  // Lines on the faces of the voxels show how fine the grid is.
  let fromLine = 0.5 - abs(fract(point / voxel) - 0.5) + abs(normal) * abs(normal) * 0.12;
  let lines = mix(0.8, 1.0, smoothstep(0.02, 0.12, min(fromLine.x, min(fromLine.y, fromLine.z))));
  let sun = vec3f(0.62, 0.54, 0.42) * saturate(dot(normal, TO_SUN));
  let ambient = vec3f(0.2, 0.25, 0.33) * (1.0 + 0.35 * normal.y) + 0.18 * saturate(-dot(normal, direction));
  return CLAY * lines * (sun + ambient) * mix(0.15, 1.0, openness);
}

@fragment
fn showField(pixel: Fullscreen) -> @location(0) vec4f {
  let start = eyeInGrid + unproject(pixel.uv, 0.0);
  let direction = normalize(sightLine(pixel.uv));
  let inverse = 1.0 / select(direction, vec3f(1e-12), abs(direction) < vec3f(1e-12));
  let entries = min(-start * inverse, (sdfGrid.size - start) * inverse);
  let exits = max(-start * inverse, (sdfGrid.size - start) * inverse);
  var along = max(max(entries.x, entries.y), max(entries.z, 0.0));
  let far = min(min(exits.x, exits.y), exits.z);
  let touching = 0.12 * sdfGrid.spacing;
  for (var i = 0; i < 256 && along < far; i++) {
    let point = start + direction * along;
    let found = sdfSampleLocal(point);
    // Where the eye or the grid's face is in a solid, the cut shows the depth in bands.
    if (i == 0 && found.distance < 0.0) {
      return vec4f(INSIDE * (0.75 + 0.25 * cos(3.14159 * found.distance / sdfGrid.spacing)), 1.0);
    }
    if (found.distance < touching) {
      return vec4f(shade(point, found.normal, direction), 1.0);
    }
    // It steps short of the whole distance, which may be a little too long.
    along += max(0.8 * found.distance, touching);
  }
  return vec4f(backdrop(direction), 1.0);
}
