#import "../../raster/shading/brdf.wgsl"

// Importance-samples `reflected`, from its diffuse and its specular lobe.

fn total(color: vec3f) -> f32 {
  return color.r + color.g + color.b;
}

fn isGlossy(surface: Surface) -> bool {
  return total(surface.f90) > 0.0;
}

fn reflectsNothing(surface: Surface) -> bool {
  return !isGlossy(surface) && total(surface.diffuse) == 0.0;
}

// Duff et al., "Building an orthonormal basis, revisited", 2017.
fn basisAround(n: vec3f) -> mat3x3f {
  let side = select(-1.0, 1.0, n.z >= 0.0);
  let a = -1.0 / (side + n.z);
  let b = n.x * n.y * a;
  return mat3x3f(vec3f(1.0 + side * n.x * n.x * a, side * b, -side * n.x), vec3f(b, side + n.y * n.y * a, -n.y), n);
}

// How often the glossy lobe is drawn. `albedo` is from lobeAlbedo.
fn specularProbability(surface: Surface, albedo: vec2f) -> f32 {
  let diffuse = total(surface.diffuse);
  if (!isGlossy(surface) || diffuse <= 0.0) {
    return f32(isGlossy(surface));
  }
  let gloss = total(surface.f0 * albedo.x + surface.f90 * albedo.y);
  return clamp(gloss / (gloss + diffuse), 0.1, 0.9);
}

fn aroundCircle(share: f32) -> vec2f {
  return vec2f(cos(2.0 * PI * share), sin(2.0 * PI * share));
}

// Dupuy and Benyoub, "Sampling visible GGX normals with spherical caps", 2023. `alphas` are along the first two axes.
fn visibleNormal(basis: mat3x3f, toEye: vec3f, alphas: vec2f, random: vec2f) -> vec3f {
  let stretch = vec3f(alphas, 1.0);
  let eye = normalize(toEye * basis * stretch);
  let height = 1.0 - random.x * (1.0 + eye.z);
  let half = (vec3f(aroundCircle(random.y) * sqrt(saturate(1.0 - height * height)), height) + eye) * stretch;
  return normalize(basis * vec3f(half.xy, max(half.z, 1e-7)));
}

fn sampleLobe(surface: Surface, random: vec2f) -> vec3f {
  let half = visibleNormal(basisAround(surface.normal), surface.toEye, vec2f(surface.roughness * surface.roughness), random);
  return normalize(reflect(-surface.toEye, half));
}

// The PDF of `sampleLobe` by solid angle, times π.
fn lobePdf(surface: Surface, toLight: vec3f) -> f32 {
  let alpha = surface.roughness * surface.roughness;
  let a2 = alpha * alpha;
  let nv = saturate(dot(surface.normal, surface.toEye));
  return 0.5 * ggxDistribution(surface, halfVector(surface, toLight), a2) / (nv + sqrt(mix(nv * nv, 1.0, a2)));
}

fn sampleBrdf(surface: Surface, gloss: f32, random: vec2f) -> vec3f {
  if (random.x >= gloss) {
    let squared = min((random.x - gloss) / (1.0 - gloss), 0.999999);
    return normalize(basisAround(surface.normal) * vec3f(aroundCircle(random.y) * sqrt(squared), sqrt(1.0 - squared)));
  }
  return sampleLobe(surface, vec2f(random.x / gloss, random.y));
}

// The PDF of `sampleBrdf`, by solid angle.
fn brdfPdf(surface: Surface, gloss: f32, toLight: vec3f) -> f32 {
  var pdf = (1.0 - gloss) * saturate(dot(surface.normal, toLight));
  if (gloss > 0.0) {
    pdf += gloss * lobePdf(surface, toLight);
  }
  return pdf / PI;
}

// A sample's weight in multiple importance sampling (MIS), where another strategy could have drawn it too (Veach and
// Guibas, "Optimally combining sampling techniques for Monte Carlo rendering", 1995).
fn powerHeuristic(pdf: f32, otherPdf: f32) -> f32 {
  let ratio = min(otherPdf / max(pdf, 1e-20), 1e15);
  return 1.0 / (1.0 + ratio * ratio);
}

// The BRDF times the cosine, for light from an area. It conserves energy, as the rasteriser's image-based lighting
// does.
fn conservingBrdf(surface: Surface, albedo: vec2f, toLight: vec3f) -> vec3f {
  let diffuse = surface.diffuse * (pastGloss(surface, albedo) * saturate(dot(surface.normal, toLight)) / PI);
  if (!isGlossy(surface)) {
    return diffuse;
  }
  var glossy = surface;
  glossy.diffuse = vec3f(0.0);
  return diffuse + innerLayer(glossy, toLight) * multiscatterGain(surface, albedo);
}
