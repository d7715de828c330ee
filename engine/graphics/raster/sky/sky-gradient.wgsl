#import "../frame.wgsl"

// `glow` is how much brighter the sky is on this side. The ground is the same all round.
fn gradient(zenith: f32, ground: f32, glow: f32) -> vec3f {
  return (frame.skyHorizon * (1.0 - zenith - ground) + frame.skyZenith * zenith) * (1.0 + glow) + frame.skyGround * ground;
}

// The radiance of a sky that is no panorama.
fn gradientSky(direction: vec3f) -> vec3f {
  let down = saturate(-direction.y);
  return gradient(sqrt(saturate(direction.y)), down * (2.0 - down), dot(direction, frame.skyGlow));
}
