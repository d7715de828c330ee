#import "./form.ts" as form

override ROUND_SDFS: bool = true;

const FORM_PLANE: u32 = form::Form.plane;
const FORM_CAPSULE: u32 = form::Form.capsule;
const FORM_CYLINDER: u32 = form::Form.cylinder;
const FORM_MESH: u32 = form::Form.mesh;

// Sheets grow by this many voxels, since trilinear samples a quarter of a voxel from one give at most 0.56.
const SHEET_MARGIN = 0.6;
// Trilinear samples round a solid's edges off, and light would pass them. Solids grow by as much, in voxels.
const SOLID_MARGIN = 0.35;
// Where two thin walls abut, neither is deep, and the band would close. This much overlap keeps it open.
const SEAM_OVERLAP = 0.375;

fn largestOf(v: vec3f) -> f32 {
  return max(v.x, max(v.y, v.z));
}

// By the tangent plane, so it is exact for a sphere and never too large outside.
fn ellipsoidDistance(point: vec3f, radii: vec3f) -> f32 {
  let unit = point / radii + 1e-9;
  let level = length(unit);
  return level * (level - 1.0) / length(unit / radii);
}

// `point` is in the shape's own coordinates, folded into their first octant. A mesh is taken as its box.
fn shapeDistance(form: u32, point: vec3f, half: vec3f, capHeight: f32, squareness: f32, voxel: f32) -> f32 {
  let least = (SHEET_MARGIN - SOLID_MARGIN) * voxel;
  let thick = max(half, vec3f(least));
  let overlap = SEAM_OVERLAP * max(voxel - min(thick.yzx, thick.zxy), vec3f(0.0));
  let widened = select(thick, max(thick, half + overlap), form < FORM_PLANE);
  let sheet = form == FORM_PLANE || form == FORM_MESH;
  var gaps = point - select(widened, half, sheet);
  var distance = largestOf(gaps);
  if (ROUND_SDFS && (form == FORM_CAPSULE || form == FORM_CYLINDER)) {
    let cap = max(capHeight, least);
    let height = select(0.0, max(point.y - thick.y + cap, 0.0), form == FORM_CAPSULE);
    let curved = ellipsoidDistance(vec3f(point.x, height, point.z), vec3f(thick.x, cap, thick.z));
    gaps = vec3f(curved, select(gaps.y, curved - abs(curved), form == FORM_CAPSULE), curved - abs(curved));
    distance = max(distance, min(curved, curved * squareness));
  }
  let outside = length(max(gaps, vec3f(0.0))) * squareness;
  return select(distance, max(distance, outside), outside > 0.0) - select(SOLID_MARGIN, SHEET_MARGIN, sheet) * voxel;
}
