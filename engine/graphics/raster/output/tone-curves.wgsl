#import "../shading/look-indices.ts" as look
#import "./plain-curves.wgsl"

const AGX: u32 = look::CURVE.agx;

// Sobotka's AgX, with the polynomial that Wrensch fitted to its curve ("Minimal AgX implementation", 2023).
// The result is already encoded for display.
fn agx(color: vec3f) -> vec3f {
  const INSET = mat3x3f(0.84248, 0.04233, 0.04238, 0.07843, 0.87847, 0.07843, 0.07922, 0.07917, 0.87914);
  const OUTSET = mat3x3f(1.19688, -0.0529, -0.05297, -0.09802, 1.1519, -0.09804, -0.09903, -0.09896, 1.15107);
  // 16.5 stops, from 10 under middle grey.
  let x = saturate((log2(max(INSET * color, vec3f(1e-9))) + 12.47393) / 16.5);
  return OUTSET * ((((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232);
}

// From exposed radiance to what the display is sent.
fn displayed(color: vec3f) -> vec3f {
  if (CURVE == AGX) {
    return agx(color);
  }
  return plainlyDisplayed(color);
}
