// The index of refraction that reflects this much head on.
fn iorOf(reflectance: f32) -> f32 {
  let root = sqrt(min(reflectance, 0.9999));
  return (1.0 + root) / (1.0 - root);
}
