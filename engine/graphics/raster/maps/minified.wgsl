// Once a cut-out's texels are smaller than a pixel, no cutoff can tell how much of the pixel is covered. That is read from
// a map of coverage, which is in the last slot. The colour map is always in the first.
#import "./maps.wgsl"

struct Minified {
  // From 0, where the cutoff serves, to 1, where only `covered` does.
  far: f32,
  covered: f32,
}

// `opacity` is that of the material and the vertices.
fn minified(firstPair: vec4f, opacity: f32, cutoff: f32) -> Minified {
  let uv = transformedUv(COLOR_MAP, firstPair);
  let texels = uv * vec2f(textureDimensions(mapImage0));
  let far = saturate(log2(max(max(length(dpdx(texels)), length(dpdy(texels))), 1.0)));
  return Minified(far, sampleSlot(MAP_SLOTS - 1u, uv).r * step(cutoff, opacity * 1.000001));
}
