#import "../shading/look-indices.ts" as look

const NEUTRAL: u32 = look::CURVE.neutral;
const NONE: u32 = look::CURVE.none;
const RAW: u32 = look::CURVE.raw;

override CURVE = NEUTRAL;

// Khronos PBR Neutral, from the equations of its specification.
fn neutral(color: vec3f) -> vec3f {
  const FRESNEL = 0.04;
  const KNEE = 0.8 - FRESNEL;
  const DESATURATION = 0.15;
  let least = min(min(color.r, color.g), min(color.b, 2.0 * FRESNEL));
  let lowered = color - (least - least * least / (4.0 * FRESNEL));
  let peak = max(max(lowered.r, lowered.g), max(lowered.b, KNEE));
  let newPeak = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  return mix(vec3f(newPeak), lowered * (newPeak / peak), 1.0 / (DESATURATION * (peak - newPeak) + 1.0));
}

fn toSrgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

// From exposed radiance to what the display is sent. A curve that it lacks is shown as the neutral one.
fn plainlyDisplayed(color: vec3f) -> vec3f {
  if (CURVE == RAW) {
    return color;
  }
  if (CURVE == NONE) {
    return toSrgb(saturate(color));
  }
  return toSrgb(neutral(color));
}
