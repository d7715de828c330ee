// A probe's 16 x 16 octahedral map (Cigolle et al., "A survey of efficient representations for independent unit
// vectors", JCGT 2014). Z is the pole, so that the horizon runs between texels.

fn signs(v: vec2f) -> vec2f {
  return select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0));
}

// `at` is from 0 to 16.
fn mapDirection(at: vec2f) -> vec3f {
  let flat = at / 8.0 - 1.0;
  let z = 1.0 - abs(flat.x) - abs(flat.y);
  return normalize(vec3f(flat + signs(flat) * min(z, 0.0), z));
}

fn mapPlace(direction: vec3f) -> vec2f {
  let size = abs(direction);
  let flat = direction / max(size.x + size.y + size.z, 1e-20);
  return (flat.xy - signs(flat.xy) * min(flat.z, 0.0)) * 8.0 + 8.0;
}
