#import "./mesh-distance.wgsl"
#import "./shape-distance.wgsl"
#import "./plan/layout.ts" as layout

override MESH_SDFS: bool = true;

const WIDEST_CELL: f32 = layout::WIDEST_CELL;
// An SDF with wider cells than that is rougher, so its mesh is thickened by this share of the excess.
const ROUGH_MARGIN = 0.1;

struct InstanceSdf {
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
  // For a mesh: its SDF's finest cell in metres, where the SDF starts, and its size in cells.
  cell: vec3f,
  sdf: u32,
  cells: vec3u,
  // The height of a sphere's or a capsule's caps, along its own Y.
  capHeight: f32,
}

@group(1) @binding(0) var<storage, read> instanceSdfs: array<InstanceSdf>;

// In metres, and negative inside the instance as thickened for samples that are `voxel` apart. It may be too small
// beyond three voxels. It is too large only in a mesh's hollow corners, by under half a voxel.
fn instanceDistance(slot: u32, point: vec3f, voxel: f32) -> f32 {
  let instance = instanceSdfs[slot];
  let offset = point - instance.middle;
  let axes = mat3x3f(instance.across.xyz, instance.up.xyz, instance.along.xyz);
  let local = offset * axes;
  let half = vec3f(instance.across.w, instance.up.w, instance.along.w);
  var distance = shapeDistance(instance.form, abs(local), half, instance.capHeight, instance.squareness, voxel);
  if (MESH_SDFS && instance.form == FORM_MESH && distance < 3.0 * voxel) {
    let cell = instance.cell;
    let widest = largestOf(cell);
    let toCells = mat3x3f(axes[0] / cell.x, axes[1] / cell.y, axes[2] / cell.z);
    let narrowest = -largestOf(-cell) * instance.squareness;
    let finest = firstLeadingBit(u32(clamp(WIDEST_CELL * voxel / widest, 1.0, 65536.0)));
    let margin = SHEET_MARGIN * voxel + ROUGH_MARGIN * max(widest - WIDEST_CELL * voxel, 0.0);
    let far = 3.0 * voxel + margin;
    let unsigned = meshSdfDistance(instance.sdf, instance.cells, (local + half) / cell, toCells, narrowest, finest, far);
    distance = max(distance, unsigned - margin);
  }
  // Under a strong shear, widened sides would meet far away.
  let beyond = abs(offset) - instance.extent - 2.0 * SHEET_MARGIN * voxel;
  return max(distance, largestOf(beyond));
}
