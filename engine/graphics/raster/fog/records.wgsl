// What air.ts says of a scene's fog.

struct Fog {
  color: vec3f,
  // 1 over the metres at which half is lost.
  density: f32,
  // It is brighter on this side, as the sky is.
  glow: vec3f,
  // 1 where things fade into the background's colour, and not into one of the fog's own.
  intoBackground: f32,
  // The metres of fog between the eye and the sky, straight up and straight down.
  depths: vec2f,
  // 1 where that background is see-through.
  intoPage: f32,
}
