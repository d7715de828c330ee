// Turns the samples of each captured page into its texels in the atlas.
#import "./texel.wgsl"

@group(0) @binding(0) var cardSamples: texture_2d<u32>;
// For each page of the samples, in rows: its place in the atlas.
@group(0) @binding(1) var<storage> capturedPages: array<u32>;
@group(0) @binding(2) var<storage, read_write> resolvedTexels: array<vec4u>;

// A bit for each texel that has a sample.
var<workgroup> sampledTexels: array<atomic<u32>, 2>;

// The first sample says which part it is, since a blend of a lamp and its wall would be neither. Its paint is the mean.
fn texelFrom(corner: vec2u) -> vec4u {
  var texel = vec4u(0u);
  var color = vec4f(0.0);
  var emission = vec4f(0.0);
  for (var i = 0u; i < CARD_SAMPLES * CARD_SAMPLES; i++) {
    let words = textureLoad(cardSamples, corner + vec2u(i % CARD_SAMPLES, i / CARD_SAMPLES), 0);
    texel = select(texel, words, texel.x == 0u);
    let paint = unpackCardPaint(words.yz);
    let weight = f32(words.x != 0u && ((words.w ^ texel.w) & 0xffffu) == 0u);
    color += vec4f(paint.color, paint.metalness) * weight;
    emission += vec4f(paint.emission, 1.0) * weight;
  }
  let count = max(emission.w, 1.0);
  return vec4u(texel.x, packCardPaint(CardPaint(color.rgb / count, color.a / count, emission.rgb / count)), texel.w);
}

fn texelPlace(index: u32) -> vec2u {
  return vec2u(index % CARD_PAGE_SIDE, index / CARD_PAGE_SIDE);
}

@compute @workgroup_size(CARD_PAGE_TEXELS)
fn resolvePages(@builtin(workgroup_id) page: vec3u, @builtin(local_invocation_index) index: u32) {
  let side = CARD_PAGE_SIDE * CARD_SAMPLES;
  let columns = textureDimensions(cardSamples).x / side;
  let first = capturedPages[page.x] * CARD_PAGE_TEXELS;
  let texel = texelFrom(vec2u(page.x % columns, page.x / columns) * side + texelPlace(index) * CARD_SAMPLES);
  resolvedTexels[first + index] = texel;
  atomicOr(&sampledTexels[index >> 5u], u32(texel.x != 0u) << (index & 31u));
  storageBarrier();
  workgroupBarrier();
  if (texel.x != 0u) {
    return;
  }
  // An SDF is thicker than its mesh, so hits land beside it too. They get the nearest texel that has a sample.
  let sampled = vec2u(atomicLoad(&sampledTexels[0]), atomicLoad(&sampledTexels[1]));
  var nearest = 0xffffu;
  for (var other = 0u; other < CARD_PAGE_TEXELS; other++) {
    let way = abs(vec2i(texelPlace(other)) - vec2i(texelPlace(index)));
    let present = ((select(sampled.x, sampled.y, other >= 32u) >> (other & 31u)) & 1u) != 0u;
    nearest = min(nearest, select(0xffffu, (u32(way.x + way.y) << 8u) | other, present));
  }
  if (nearest != 0xffffu) {
    resolvedTexels[first + index] = resolvedTexels[first + (nearest & 255u)] | vec4u((nearest >> 8u) << CARD_GAP_SHIFT, 0u, 0u, 0u);
  }
}
