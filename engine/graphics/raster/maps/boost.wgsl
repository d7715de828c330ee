// The alpha of a texel of a mipmap, from its coverage. It rises with `boost`, and what is whole stays whole.
fn boosted(coverage: f32, texel: vec2i, boost: f32) -> f32 {
  // A fine, regular pattern ends as one coverage all over, which a cutoff would keep whole or not at all.
  let noise = fract(dot(vec2f(texel & vec2i(255)), vec2f(0.7548777, 0.5698403))) - 0.5;
  let varied = coverage + 0.5 * noise * coverage * (1.0 - coverage);
  return select(pow(max(varied, 1e-9), 1.0 / boost), saturate(varied * boost), boost > 1.0);
}
