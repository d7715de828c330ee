#import "../../resident/bvh/rays.wgsl"
#import "../tracer.wgsl"

fn traceBounce(origin: vec3f, direction: vec3f, random: f32) -> Bounce {
  var bounce = Bounce();
  bounce.distance = BOUNCE_MISS;
  bounce.passed = vec3f(1.0);
  let hit = closestHit(origin, direction, BOUNCE_MISS, TRACE_GI | TRACE_OPAQUE);
  if (hit.instance != NO_INSTANCE) {
    let found = surfaceAt(hit);
    let coat = found.specular * mix(found.reflectance, 1.0, 1.0 / 21.0);
    bounce.distance = hit.distance;
    bounce.side = select(select(BOUNCE_BACK, BOUNCE_REVERSE, found.doubleSided), BOUNCE_FRONT, hit.front);
    bounce.normal = found.facet;
    bounce.margin = found.margin + 1e-6 * hit.distance;
    bounce.albedo = saturate(mix(found.color, vec3f(1.0), coat * (1.0 - found.metalness))) * f32(!found.unlit);
    bounce.emission = select(found.emission, found.color, found.unlit) * f32(bounce.side != BOUNCE_BACK);
    bounce.glow = dot(tracedInstances[hit.instance].emissive, vec3f(f32(!found.unlit)));
  }
  return bounce;
}

fn traceShadow(origin: vec3f, direction: vec3f, far: f32, fromArea: bool) -> vec3f {
  return transmittance(origin, direction, far, select(TRACE_SHADOWS, TRACE_GI, fromArea));
}
