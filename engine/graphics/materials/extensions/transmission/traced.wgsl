#extend "../../../webgpu/path-tracer/extended.wgsl"

// Only a path from the camera, or from a mirror, is bent. Any other goes straight on, as shadow rays must, so the light
// behind glass has no caustics and clears quickly.
const MIRROR_PDF = 50.0;

var<private> pathBends: bool;

fn scatter(path: ptr<function, Path>, hit: Hit) -> bool {
  pathBends = path.pdf == 0.0 || path.pdf > MIRROR_PDF;
  return base_scatter(path, hit);
}

fn microfacet(surface: Surface, alpha: f32, random: vec2f) -> vec3f {
  return visibleNormal(basisAround(surface.normal), surface.toEye, vec2f(max(alpha, 1e-6)), random);
}

// A thin wall's lobe is that of its reflection, mirrored, but is gone at an index of 1.
fn bentDirection(path: ptr<function, Path>, hit: Hit, surface: Surface, random: vec2f) -> vec3f {
  let alpha = hitMaterial.roughness * hitMaterial.roughness * saturate(2.0 * iorOf(hitMaterial.reflectance) - 2.0);
  let mirrored = reflect(-surface.toEye, microfacet(surface, alpha, random));
  let rise = dot(mirrored, surface.normal);
  return mirrored - surface.normal * (rise + abs(rise));
}

fn passThrough(path: ptr<function, Path>, hit: Hit, interaction: Interaction) {
  base_passThrough(path, hit, interaction);
  let surface = interaction.surface;
  // Some of what passes a blended surface has not met it at all.
  let missed = 3.0 * (1.0 - interaction.present) / total(interaction.passed);
  if (!pathBends || hitMaterial.transmission == 0.0 || nextPair().x < missed) {
    return;
  }
  let direction = bentDirection(path, hit, surface, nextPair());
  // A smooth normal can send it back out of the facet.
  if (dot(direction, surface.facet) < 0.0) {
    path.ray.origin = surface.position - surface.facet * interaction.margin;
    path.ray.direction = normalize(direction);
  }
}
