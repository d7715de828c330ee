// Spreads what one turn does to a probe over some frames, or a young probe's would show as a step when the camera moves.
#import "./bindings.wgsl"
#import "./harmonics.wgsl"

// Between these many frames after the light has changed, the share that is shown in a frame falls from all to the least.
const EASING_AFTER = vec2f(20.0, 36.0);
const LEAST_EASING_RATE = 0.15;
// After this many frames only 2% of a change is still to be shown.
const EASING_FRAMES = 24u;

fn easingRate() -> f32 {
  return mix(1.0, LEAST_EASING_RATE, smoothstep(EASING_AFTER.x, EASING_AFTER.y, f32(gi.frame - gi.lightChangedAt)));
}

fn easeShown(slot: u32, rate: f32) {
  let probe = &probes[slot];
  (*probe).shown = addScaled(addScaled(Harmonics(), (*probe).shown, 1.0 - rate), (*probe).harmonics, rate);
}
