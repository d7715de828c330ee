// The light of a sky that is no panorama.
#import "./sky-gradient.wgsl"

// Parabolas through the cosine-weighted means of gradientSky's two weights, facing down, sideways and up.
fn gradientDiffuse(normal: vec3f) -> vec3f {
  let y = normal.y;
  let glow = dot(normal, frame.skyGlow) * 0.7;
  return gradient(0.305 + y * (0.4 + 0.095 * y), 0.299 + y * (0.118 * y - 0.417), glow);
}

fn gradientReflection(direction: vec3f, roughness: f32) -> vec3f {
  return mix(gradientSky(direction), gradientDiffuse(direction), smoothstep(0.05, 0.7, roughness));
}
