#import "../passes/brdf.wgsl"

// Importance-samples `reflected`, from its diffuse and its specular lobe.

fn total(color: vec3f) -> f32 {
  return color.r + color.g + color.b;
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
  if (surface.f90 <= 0.0 || diffuse <= 0.0) {
    return f32(surface.f90 > 0.0);
  }
  let gloss = total(surface.f0 * albedo.x + surface.f90 * albedo.y);
  return clamp(gloss / (gloss + diffuse), 0.1, 0.9);
}

// The glossy lobe follows Dupuy and Benyoub, "Sampling visible GGX normals with spherical caps", 2023.
fn sampleBrdf(surface: Surface, gloss: f32, random: vec2f) -> vec3f {
  let basis = basisAround(surface.normal);
  let around = vec2f(cos(2.0 * PI * random.y), sin(2.0 * PI * random.y));
  if (random.x >= gloss) {
    let squared = min((random.x - gloss) / (1.0 - gloss), 0.999999);
    return normalize(basis * vec3f(around * sqrt(squared), sqrt(1.0 - squared)));
  }
  let stretch = vec3f(vec2f(surface.roughness * surface.roughness), 1.0);
  let eye = normalize(surface.toEye * basis * stretch);
  let height = 1.0 - random.x / gloss * (1.0 + eye.z);
  let half = (vec3f(around * sqrt(saturate(1.0 - height * height)), height) + eye) * stretch;
  return normalize(reflect(-surface.toEye, normalize(basis * vec3f(half.xy, max(half.z, 1e-7)))));
}

// The PDF of `sampleBrdf`, by solid angle.
fn brdfPdf(surface: Surface, gloss: f32, toLight: vec3f) -> f32 {
  var pdf = (1.0 - gloss) * saturate(dot(surface.normal, toLight));
  if (gloss > 0.0) {
    let alpha = surface.roughness * surface.roughness;
    let a2 = alpha * alpha;
    let nv = saturate(dot(surface.normal, surface.toEye));
    pdf += gloss * 0.5 * ggxDistribution(surface, halfVector(surface, toLight), a2) / (nv + sqrt(mix(nv * nv, 1.0, a2)));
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
  let diffuse = surface.diffuse * ((1.0 - dot(surface.dielectric, albedo)) * saturate(dot(surface.normal, toLight)) / PI);
  if (surface.f90 <= 0.0) {
    return diffuse;
  }
  var glossy = surface;
  glossy.diffuse = vec3f(0.0);
  return diffuse + reflected(glossy, toLight) * multiscatterGain(surface, albedo);
}
