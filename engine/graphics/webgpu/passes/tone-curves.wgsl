#import "./look-indices.ts" as look

const NEUTRAL: u32 = look::CURVE.neutral;
const AGX: u32 = look::CURVE.agx;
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

// Sobotka's AgX, with the polynomial that Wrensch fitted to its curve ("Minimal AgX implementation", 2023).
// The result is already encoded for display.
fn agx(color: vec3f) -> vec3f {
  const INSET = mat3x3f(0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914);
  const OUTSET = mat3x3f(1.19688, -0.0529, -0.05297, -0.09802, 1.1519, -0.09804, -0.09903, -0.09896, 1.15107);
  // 16.5 stops, from 10 under middle grey.
  let x = saturate((log2(max(INSET * color, vec3f(1e-9))) + 12.47393) / 16.5);
  return OUTSET * ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232);
}

fn toSrgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear <= vec3f(0.0031308));
}

// From exposed radiance to what the display is sent.
fn displayed(color: vec3f) -> vec3f {
  if (CURVE == AGX) {
    return agx(color);
  }
  if (CURVE == NEUTRAL) {
    return toSrgb(neutral(color));
  }
  return select(toSrgb(saturate(color)), color, CURVE == RAW);
}
