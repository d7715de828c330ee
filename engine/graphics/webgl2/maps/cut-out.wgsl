// Once a cut-out's texels are smaller than a pixel, no cutoff can tell how much of the pixel is covered. The alpha of its
// mipmaps says that.
#extend "../../raster/shading/textured.wgsl"

// From 0, where the cutoff serves, to 1, where only the coverage does.
var<private> minified: f32;

fn colorSize() -> vec2f {
  return vec2f(textureDimensions(mapImage0));
}

fn noteMinified(firstPair: vec4f) {
  let texels = transformedUv(COLOR_MAP, firstPair) * colorSize();
  let lengths = vec2f(length(dpdx(texels)), length(dpdy(texels)));
  // Anisotropic filtering reads the level of the shorter side.
  minified = saturate(log2(max(max(min(lengths.x, lengths.y), max(lengths.x, lengths.y) / 8.0), 1.0)));
}

fn drawnShare(in: DetailedFragment, material: Material) -> f32 {
  noteMinified(in.uvs);
  let covered = material.opacity / max(in.color.a, 1e-6) * step(material.alphaCutoff, in.color.a * 1.000001);
  // Interleaved gradient noise (Jimenez, 2014) finds the shades between the samples.
  let noise = fract(52.9829189 * fract(dot(in.pixel.xy, vec2f(0.06711056, 0.00583715)))) - 0.5;
  let dithered = select(floor(covered * 4.0 + 0.5 + 0.998 * noise) / 4.0, covered, BLENDS);
  return mix(base_drawnShare(in, material), dithered, minified);
}
