#import "./plan/layout.ts" as layout

const CARD_PAGE_SIDE: u32 = layout::PAGE_SIDE;
const CARD_PAGE_TEXELS = CARD_PAGE_SIDE * CARD_PAGE_SIDE;
const CARD_SLAB_DEPTH: f32 = layout::SLAB_DEPTH;
const CARD_SAMPLES: u32 = layout::TEXEL_SAMPLES;

// A texel is four words: a head, its colour and metalness, its emission, and its part below two bytes of its normal.
// The head has the depth in sixteenths of a texel, two flags, and how many texels away its contents were copied from.
const CARD_DEPTH_STEPS = 16.0;
const CARD_DEPTH_BITS = 0xfffffu;
const CARD_FILLED = 0x100000u;
const CARD_REVERSED = 0x200000u;
const CARD_GAP_SHIFT = 24u;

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

fn unpackCardPaint(words: vec2u) -> CardPaint {
  let color = unpack4x8unorm(words.x);
  let emission = vec3f(vec3u(words.y, words.y >> 10u, words.y >> 20u) & vec3u(1023u)) / 1023.0;
  return CardPaint(color.rgb * color.rgb, color.a, emission * emission);
}
