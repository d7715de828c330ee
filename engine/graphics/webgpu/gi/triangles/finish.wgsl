// As much of a material as bounced light needs.
#import "../../gpu-scene/bvh/surface.wgsl"

// Whether the scene has maps or vertex colours.
override BOUNCES_PAINTED = true;

struct BounceFinish {
  color: vec3f,
  opacity: f32,
  emission: vec3f,
  metalness: f32,
}

fn plainFinish(index: u32) -> BounceFinish {
  let instance = &tracedInstances[index];
  let opacity = select(1.0, saturate((*instance).color.a), ((*instance).flags & TRACED_BLENDED) != 0u);
  return BounceFinish((*instance).color.rgb, opacity, (*instance).emissive, (*instance).finish.y);
}

fn paintedFinish(hit: Hit) -> BounceFinish {
  let plain = plainFinish(hit.instance);
  if (!BOUNCES_PAINTED) {
    return plain;
  }
  let painted = paintAt(hit, tracedVertices(hit));
  let emission = tracedTexel(tracedColors, TRACED_EMISSIVE_MAP, painted.spot).rgb;
  let metalness = tracedTexel(tracedData, TRACED_METAL_ROUGH_MAP, painted.spot).b;
  return BounceFinish(painted.color, painted.opacity, plain.emission * emission, plain.metalness * metalness);
}

// What a non-metal's gloss reflects. `grazing` is Schlick's weight, which roughness wears down.
fn glossShare(instance: u32, grazing: f32) -> f32 {
  let finish = &tracedInstances[instance].finish;
  return saturate((*finish).z * mix((*finish).w, 1.0, grazing * saturate(1.0 - (*finish).x)));
}
