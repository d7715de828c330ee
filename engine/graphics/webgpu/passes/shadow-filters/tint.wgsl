// Reads the tint map.
#import "./kernel.wgsl"

// What the surface that is being shaded lets through, if it is glass.
var<private> ownTint = vec3f(1.0);

struct Tint {
  color: vec3f,
  // Of the glass nearest the light, or 0, and of the opaque caster.
  glassHeight: f32,
  opaqueHeight: f32,
}

fn tintTop(kernel: Kernel) -> i32 {
  return select(0, places.lampTintTop, kernel.faceCount > 0.0);
}

fn tintAt(map: texture_depth_2d_array, kernel: Kernel, tap: Tap, texel: vec2i) -> Tint {
  let stored = textureLoad(shadowTints, texel + vec2i(0, tintTop(kernel)), 0);
  let opaque = depthsUnderTint(map, texel);
  if (stored.a == 0.0) {
    // It counts as open only if all four are, or white dots would line the frame of a pane.
    return Tint(vec3f(1.0), 0.0, heightOf(tap, opaque.y));
  }
  // It is taken a little short, since it was rounded.
  return Tint(stored.rgb, heightOf(tap, opaque.x + stored.a * (0.999 / GLASS_DEPTH_SCALE)), heightOf(tap, opaque.x));
}

// The colour of the light that reaches a height, times a weight in w. Where none does the weight is next to nothing,
// or the white behind an opaque caster would show as a fringe round its shadow.
fn tintedLight(tint: Tint, height: f32) -> vec4f {
  let color = select(vec3f(1.0), min(tint.color / ownTint, vec3f(1.0)), tint.glassHeight > height);
  return vec4f(color, 1.0) * select(1.0, 1e-3, tint.opaqueHeight > height);
}

// Filters `tintedLight` over four texels each way by a cubic B-spline. `isOpen` says that no opaque caster shades the point.
fn sharpTint(map: texture_depth_2d_array, kernel: Kernel, isOpen: bool) -> vec4f {
  let tap = tapAt(kernel, vec2f(0.0));
  let middle = round(tap.at / 2.0);
  let size = vec2f(textureDimensions(shadowTints));
  let corner = middle + vec2f(0.0, f32(tintTop(kernel)));
  var glass = 0.0;
  for (var i = 0; i < 4; i++) {
    glass += textureSampleLevel(shadowTints, tintSampler, (corner + vec2f(vec2i(i % 2, i / 2) * 2 - 1)) / size, 0.0).a;
  }
  if (glass == 0.0 && isOpen) {
    return vec4f(1.0);
  }
  var sum = vec4f(0.0);
  for (var i = 0; i < 16; i++) {
    let texel = vec2i(middle) + vec2i(i % 4, i / 4) - 2;
    let apart = abs(vec2f(texel) + 0.5 - tap.at / 2.0);
    let outer = max(2.0 - apart, vec2f(0.0));
    let inner = max(1.0 - apart, vec2f(0.0));
    let weights = (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
    let own = ownHeight(kernel, vec2f(0.0), 2.0 * length(apart) + 1.0);
    sum += tintedLight(tintAt(map, kernel, tap, texel), own) * (weights.x * weights.y);
  }
  return sum;
}
