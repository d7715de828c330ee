// Second-order spherical harmonics (Ramamoorthi and Hanrahan, "An efficient representation for irradiance environment
// maps", 2001). Seven vectors hold two for each channel, then the three channels' ninth terms.
alias Harmonics = array<vec4f, 7>;

struct Basis {
  low: vec4f,
  high: vec4f,
  last: f32,
}

// The basis functions, without their constant factors, which `cosineLobe` applies.
fn basisOf(d: vec3f) -> Basis {
  return Basis(vec4f(1.0, d), vec4f(d.xyz * d.yzx, d.x * d.x - d.y * d.y), 3.0 * d.z * d.z - dot(d, d));
}

fn addScaled(sum: Harmonics, more: Harmonics, scale: f32) -> Harmonics {
  return Harmonics(
    sum[0] + more[0] * scale,
    sum[1] + more[1] * scale,
    sum[2] + more[2] * scale,
    sum[3] + more[3] * scale,
    sum[4] + more[4] * scale,
    sum[5] + more[5] * scale,
    sum[6] + more[6] * scale,
  );
}

fn projected(light: vec3f, direction: vec3f) -> Harmonics {
  let b = basisOf(direction);
  return Harmonics(b.low * light.r, b.high * light.r, b.low * light.g, b.high * light.g, b.low * light.b, b.high * light.b, vec4f(light * b.last, 0.0));
}

fn harmonicMean(h: Harmonics) -> vec3f {
  return vec3f(h[0].x, h[2].x, h[4].x);
}

fn cosineLobe(normal: vec3f) -> Basis {
  let b = basisOf(normal);
  return Basis(b.low * vec4f(1.0, 2.0, 2.0, 2.0), b.high * vec4f(3.75, 3.75, 3.75, 0.9375), b.last * 0.3125);
}

// What a white Lambert surface shows.
fn lobeLight(h: Harmonics, lobe: Basis) -> vec3f {
  return max(lobe.low * mat3x4f(h[0], h[2], h[4]) + lobe.high * mat3x4f(h[1], h[3], h[5]) + h[6].rgb * lobe.last, vec3f(0.0));
}
