#extend "../transmission/traced.wgsl"
#import "./bsdf.wgsl"

// The glass that a path is inside.
struct Medium {
  isInside: bool,
  volume: Volume,
  ior: f32,
  // The ray's mask from before, since it must now find the backs of faces.
  mask: u32,
}

var<private> medium: Medium;

fn startPath(pixel: vec2u) -> Path {
  medium.isInside = false;
  return base_startPath(pixel);
}

fn volumeIor() -> f32 {
  return max(iorOf(hitMaterial.reflectance), 1.0);
}

fn isBackOfVolume(hit: Hit) -> bool {
  meetHit(hit);
  return !hit.front && tracedInstances[hit.instance].material.transmission > 0.0 && volumeValues().thickness > 0.0;
}

// Light that goes straight through is dimmed as it enters, by the thickness that the material states.
fn transmitted(surface: Surface, material: Material, albedo: vec2f) -> vec3f {
  let passed = base_transmitted(surface, material, albedo);
  if (material.transmission == 0.0 || (pathBends && !onShadowRay)) {
    return passed;
  }
  let solid = volumeAt(surface.facet);
  return passed * exp(-solid.absorption * solid.thickness);
}

fn interactionAt(ray: Ray, hit: Hit, fromCamera: bool) -> Interaction {
  var interaction = base_interactionAt(ray, hit, fromCamera);
  if (isBackOfVolume(hit)) {
    interaction.present = 0.0;
    interaction.passed = vec3f(1.0);
  }
  return interaction;
}

fn bentDirection(path: ptr<function, Path>, hit: Hit, surface: Surface, random: vec2f) -> vec3f {
  volume = volumeAt(surface.facet);
  if (volume.thickness == 0.0) {
    return base_bentDirection(path, hit, surface, random);
  }
  medium = Medium(true, volume, volumeIor(), path.ray.mask);
  path.ray.mask &= ~TRACE_FACING;
  return refract(-surface.toEye, microfacet(surface, hitMaterial.roughness * hitMaterial.roughness, random), 1.0 / medium.ior);
}

// Lets a path out of the glass, or reflects it back in.
fn meetInnerWall(path: ptr<function, Path>, hit: Hit) {
  path.throughput *= exp(-medium.volume.absorption * max(hit.distance, 0.0));
  let found = surfaceAt(hit);
  var wall: Surface;
  wall.toEye = -path.ray.direction;
  wall.normal = facingEye(found.normal, wall.toEye);
  let half = microfacet(wall, found.material.roughness * found.material.roughness, nextPair());
  let outward = refract(path.ray.direction, half, medium.ior);
  // From inside, Schlick's term goes by the angle outside. There is none when all is reflected.
  let fresnel = found.material.specular * mix(found.material.reflectance, 1.0, schlickWeight(-dot(outward, half)));
  let leaves = nextPair().x >= fresnel && dot(outward, found.facet) < 0.0;
  var direction = reflect(path.ray.direction, half);
  direction = select(direction, reflect(direction, found.facet), dot(direction, found.facet) < 0.0);
  let origin = found.position + found.facet * select(found.margin, -found.margin, leaves);
  path.ray = newRay(origin, normalize(select(direction, outward, leaves)), ENDLESS, select(path.ray.mask, medium.mask, leaves));
  medium.isInside = !leaves;
}

fn scatter(path: ptr<function, Path>, hit: Hit) -> bool {
  if (medium.isInside) {
    if (isBackOfVolume(hit)) {
      meetInnerWall(path, hit);
      return true;
    }
    // Something lies in the glass, or else the mesh is not closed and the path has left it unawares.
    path.throughput *= exp(-medium.volume.absorption * clamp(hit.distance, 0.0, medium.volume.thickness));
    medium.isInside = false;
    path.ray.mask = medium.mask;
  }
  return base_scatter(path, hit);
}
