#extend "../transmission/raster.wgsl"
#import "./bsdf.wgsl"

// How much it bends a line of sight as a ball would, and not as a slab, which sends that on as it came.
var<private> roundness: f32;

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  volume = volumeAt(smoothNormal);
  let moved = mat2x3f(dpdx(shaded.fromEye), dpdy(shaded.fromEye));
  let turned = dot(dpdx(smoothNormal), moved[0]) + dot(dpdy(smoothNormal), moved[1]);
  let curvature = turned / max(dot(moved[0], moved[0]) + dot(moved[1], moved[1]), 1e-30);
  // A hollow thing's wall is far thinner than its curve is wide.
  roundness = smoothstep(0.2, 0.8, curvature * volume.thickness);
}

fn inward(surface: Surface, ior: f32) -> vec3f {
  let normal = faceForward(surface.normal, -surface.toEye, surface.normal);
  return unit(refract(-surface.toEye, normal, 1.0 / max(ior, 1.0)));
}

fn crossing(surface: Surface, ior: f32) -> Crossing {
  if (volume.thickness == 0.0) {
    return base_crossing(surface, ior);
  }
  let inside = inward(surface, ior);
  // A ball turns it as far again on its way out.
  let direction = unit(mix(-surface.toEye, reflect(surface.toEye, inside), roundness));
  return Crossing(inside * volume.thickness, direction, 1.2 * min(ior - 1.0, 1.5) * surface.roughness * surface.roughness);
}

fn transmitted(surface: Surface, material: Material, albedo: vec2f) -> vec3f {
  let cosine = max(abs(dot(inward(surface, iorOf(material.reflectance)), surface.normal)), 0.2);
  let path = volume.thickness * mix(1.0 / cosine, cosine, roundness);
  return base_transmitted(surface, material, albedo) * exp(-volume.absorption * path);
}
