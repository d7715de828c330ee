// The fog along a ray. The importer binds `fog`.
#import "../frame.wgsl"
#import "./records.wgsl"

// The law of Beer and Lambert.
fn keptOverMetres(metres: f32) -> f32 {
  return exp2(-metres * fog.density);
}

fn fogRadiance(direction: vec3f) -> vec3f {
  return select(fog.color * (1.0 + dot(direction, fog.glow)), frame.background.rgb, fog.intoBackground > 0.0);
}

// The fog is a level layer, so it has no end along the horizon, where the sky is therefore lost as wholly as far things are.
fn metresToSky(direction: vec3f) -> f32 {
  return select(fog.depths.y, fog.depths.x, direction.y > 0.0) / max(abs(direction.y), 1e-6);
}
