// The mipmaps of a cut-out have its coverage in their alpha, so it needs no map of that.
#import "../../raster/maps/minified.wgsl"

fn minified(firstPair: vec4f, opacity: f32, cutoff: f32) -> Minified {
  let uv = transformedUv(COLOR_MAP, firstPair);
  let texels = uv * vec2f(textureDimensions(mapImage0));
  let steps = mat2x2f(dpdx(texels), dpdy(texels));
  // The first level has the image's own alpha, so no finer one than the second may be read.
  let widening = max(2.0 / max(vec2f(length(steps[0]), length(steps[1])), vec2f(1e-9)), vec2f(1.0));
  let covered = textureSampleGrad(mapImage0, mapSampler0, uv, dpdx(uv) * widening.x, dpdy(uv) * widening.y).a;
  let far = saturate(log2(max(max(length(steps[0]), length(steps[1])), 1.0)));
  return Minified(far, covered * step(cutoff, opacity * 1.000001));
}
