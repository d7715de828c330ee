// A texel of the atlas keeps the two parts that fill most of it. Its first word has a bit for each of its samples
// that is of the second part, and above those, its card's direction. Then come three words for each part: its number
// and its slopes, its colour and metalness, and its emission.
const CARD_TEXEL_WORDS = 7u;
const CARD_LAYER_WORDS = 3u;

// Along each side of a texel.
const CARD_SAMPLES = 4u;

// What a part's maps and vertex colours give, before its factors.
struct CardPaint {
  color: vec3f,
  metalness: f32,
  emission: vec3f,
}

// Square roots keep dim values apart in few bits.
fn packCardPaint(paint: CardPaint) -> vec2u {
  let emission = vec3u(sqrt(saturate(paint.emission)) * 1023.0 + 0.5);
  return vec2u(pack4x8unorm(vec4f(sqrt(saturate(paint.color)), paint.metalness)), dot(emission, vec3u(1u, 1u << 10u, 1u << 20u)));
}

fn unpackCardPaint(first: u32, second: u32) -> CardPaint {
  let color = unpack4x8unorm(first);
  let emission = vec3f(vec3u(second, second >> 10u, second >> 20u) & vec3u(1023u)) / 1023.0;
  return CardPaint(color.rgb * color.rgb, color.a, emission * emission);
}
