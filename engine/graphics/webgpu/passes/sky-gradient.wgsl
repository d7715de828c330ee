#import "./frame.wgsl"

fn gradient(zenith: f32, ground: f32) -> vec3f {
  return frame.skyHorizon * (1.0 - zenith - ground) + frame.skyZenith * zenith + frame.skyGround * ground;
}

// The radiance of a sky that is no panorama.
fn gradientSky(direction: vec3f) -> vec3f {
  return gradient(sqrt(saturate(direction.y)), smoothstep(0.0, 0.15, -direction.y)) * (1.0 + dot(direction, frame.skyGlow));
}
