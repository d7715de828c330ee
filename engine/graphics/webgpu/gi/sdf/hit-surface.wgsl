#import "../../sdf/bricks/march.wgsl"
#import "../surface-cache/card-surface.wgsl"

// What a hit looks like. The back of a one-sided mesh gives way to the front of its rival, as in a sheet with a body
// for each side. A loop, so that the shader holds one copy of `cardSurface`.
fn hitSurface(hit: BrickHit, point: vec3f) -> CardSurface {
  var surface: CardSurface;
  var slot = hit.slot;
  loop {
    let found = cardSurface(slot, point, hit.normal, hit.voxel);
    if (slot == hit.slot || found.before) {
      surface = found;
    }
    if (slot == hit.rival || !found.behind || found.twoSided) {
      break;
    }
    slot = hit.rival;
  }
  return surface;
}
