// The ways that a ray may go on from a surface. `point` is of the unit square, and picks a microfacet.
#import "../../path-tracer/brdf-sampling.wgsl"

fn microfacetOf(surface: Surface, alpha: f32, point: vec2f) -> vec3f {
  // A narrow lobe is mostly a curve's spread within a pixel, which has no tail. Rays from one would only sparkle.
  let kept = vec2f(mix(0.8, 0.98, smoothstep(0.03, 0.1, alpha)), 1.0);
  return visibleNormal(basisAround(surface.normal), surface.toEye, vec2f(max(alpha, 1e-5)), point * kept);
}

// A ray that a bump sends to the wrong side of its triangle is mirrored back.
fn keptToward(side: vec3f, direction: vec3f) -> vec3f {
  return normalize(direction - side * (2.0 * min(dot(direction, side) - 0.005, 0.0)));
}

fn reflectedRay(surface: Surface, alpha: f32, point: vec2f) -> vec3f {
  return keptToward(surface.facet, reflect(-surface.toEye, microfacetOf(surface, alpha, point)));
}

// `ratio` is the index of refraction before the surface over that after it. A thin wall has 1, and a lobe that is its
// reflection's, mirrored. It is zeros where all is reflected.
fn transmittedRay(surface: Surface, alpha: f32, point: vec2f, ratio: f32) -> vec3f {
  let half = microfacetOf(surface, alpha, point);
  let direction = select(refract(-surface.toEye, half, ratio), reflect(reflect(-surface.toEye, half), surface.normal), ratio == 1.0);
  return select(vec3f(0.0), keptToward(-surface.facet, direction), any(direction != vec3f(0.0)));
}
