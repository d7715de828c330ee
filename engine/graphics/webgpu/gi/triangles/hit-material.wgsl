#import "../../gpu-scene/bvh/surface.wgsl"

// Whether the scene has maps or vertex colours.
override BOUNCES_PAINTED = true;

// As `materialAt`, for an instance that has no maps, vertex colours or mask.
fn plainMaterial(instance: u32) -> Material {
  var material = tracedMaterial(instance);
  material.opacity = select(1.0, saturate(material.opacity), (tracedInstances[instance].flags & TRACED_BLENDED) != 0u);
  return material;
}

fn hitMaterial(hit: Hit) -> Material {
  if (!BOUNCES_PAINTED) {
    return plainMaterial(hit.instance);
  }
  return materialAt(spotAt(hit));
}
