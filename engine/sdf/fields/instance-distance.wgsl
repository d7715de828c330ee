#import "./shape-distance.wgsl"

struct FieldInstance {
  // Each gives one of the instance's own coordinates, in metres, from a point's offset from `middle`. In `w` is its
  // half size along that axis.
  across: vec4f,
  up: vec4f,
  along: vec4f,
  middle: vec3f,
  form: u32,
  // Half the size of its bounds in the world.
  extent: vec3f,
  // A length in its own coordinates, scaled by this, is no longer than it is in the world. 1 without shear.
  squareness: f32,
  // Of a sphere's or a capsule's caps, along its own Y.
  capHeight: f32,
}

@group(1) @binding(0) var<storage, read> fieldInstances: array<FieldInstance>;

// In metres, and negative inside the instance as thickened for samples that are `voxel` apart. It may be too small
// beyond three voxels, but is never too large.
fn instanceDistance(slot: u32, point: vec3f, voxel: f32) -> f32 {
  let instance = fieldInstances[slot];
  let offset = point - instance.middle;
  let local = offset * mat3x3f(instance.across.xyz, instance.up.xyz, instance.along.xyz);
  let half = vec3f(instance.across.w, instance.up.w, instance.along.w);
  let distance = shapeDistance(instance.form, abs(local), half, instance.capHeight, instance.squareness, voxel);
  // Under a strong shear, widened sides would meet far away.
  let beyond = abs(offset) - instance.extent - 2.0 * SHEET_MARGIN * voxel;
  return max(distance, largestOf(beyond));
}
