// What a hit on an instance's distance field looks like.
#import "./texel.wgsl"

// Whether any instance has had cards.
override CARDS_CAPTURED = true;

// As in card-instances.ts.
const CARD_BOX = 0u;
const CARD_PLANE = 1u;
const CARD_CAPSULE = 2u;
const CARD_CYLINDER = 3u;
const CARD_MEAN = 4u;
const CARD_GRID = 5u;

// As in finishes.ts.
const CARD_FINISH_WORDS = 8u;
const CARD_UNLIT = 1u;
const CARD_TWO_SIDED = 2u;

struct CardInstance {
  // The rows of the map to its own space, each with a coordinate of its middle. With cards, that space is their grid.
  rows: mat3x4f,
  // Half its size there. For a capsule, that of the line between its caps.
  half: vec3f,
  form: u32,
  // Places in the words: its parts' finishes, each cell's nearest cell with a surface, and six texels for each of those.
  finishes: u32,
  cells: u32,
  links: u32,
}

@group(1) @binding(5) var<storage> cardInstances: array<CardInstance>;
@group(1) @binding(6) var<storage> cardWords: array<u32>;
@group(1) @binding(7) var<storage> cardAtlas: array<u32>;

struct CardSurface {
  normal: vec3f,
  albedo: vec3f,
  emission: vec3f,
  glow: f32,
}

struct CardTexel {
  part: u32,
  // In the instance's space, of any length.
  normal: vec3f,
  paint: CardPaint,
}

fn greatestAxis(values: vec3f) -> vec3f {
  return select(select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), values.x > values.z), vec3f(0.0, 1.0, 0.0), values.y >= max(values.x, values.z));
}

// In the shape's space. `metres` is its unit along each axis, and `lean` the field's normal, a voxel long.
fn cardShapeNormal(form: u32, half: vec3f, place: vec3f, metres: vec3f, lean: vec3f) -> vec3f {
  // The field's normal decides between faces that are about as near.
  let leaning = place * metres + lean;
  let outside = abs(leaning) - half * metres;
  let facing = select(vec3f(-1.0), vec3f(1.0), leaning >= vec3f(0.0));
  let radial = vec3f(place.x, 0.0, place.z);
  let beside = (1.0 - half.x / (length(radial) + 1e-9)) * length(radial * metres) + length(lean.xz);
  let cylinder = select(radial, vec3f(0.0, facing.y, 0.0), outside.y > beside);
  let rounded = select(place - clamp(place, -half, half), cylinder, form == CARD_CYLINDER);
  return select(select(rounded, vec3f(0.0, 1.0, 0.0), form == CARD_PLANE), greatestAxis(outside) * facing, form == CARD_BOX);
}

fn cardTexel(slot: u32, half: vec3f, place: vec3f, normal: vec3f) -> CardTexel {
  let inside = clamp(place + half, vec3f(0.0), 2.0 * half - 1e-3);
  let cell = u32(dot(floor(inside), vec3f(1.0, 2.0 * half.x, 4.0 * half.x * half.y)));
  let nearest = (cardWords[cardInstances[slot].cells + (cell >> 1u)] >> ((cell & 1u) << 4u)) & 0xffffu;
  let wanted = dot(greatestAxis(abs(normal)), vec3f(0.0, 2.0, 4.0) + vec3f(normal < vec3f(0.0)));
  let texel = cardWords[cardInstances[slot].links + 6u * nearest + u32(wanted)];
  let head = cardAtlas[texel];
  let axis = head >> 17u;
  let sample = vec2u(fract(select(select(inside.xy, inside.zx, axis == 1u), inside.yz, axis == 0u)) * f32(CARD_SAMPLES));
  let layer = texel + 1u + CARD_LAYER_WORDS * ((head >> (sample.y * CARD_SAMPLES + sample.x)) & 1u);
  let word = cardAtlas[layer];
  let sloped = vec3f(unpack4x8snorm(word).zw, select(1.0, -1.0, (head & 0x10000u) != 0u));
  let turned = select(select(sloped, sloped.yzx, axis == 1u), sloped.zxy, axis == 0u);
  return CardTexel(word & 0xffffu, turned, unpackCardPaint(cardAtlas[layer + 1u], cardAtlas[layer + 2u]));
}

fn cardTriple(at: u32) -> vec3f {
  return bitcast<vec3f>(vec3u(cardWords[at], cardWords[at + 1u], cardWords[at + 2u]));
}

// `point` may be a voxel off the surface. `normal` is the field's, and the result's is on the same side.
fn cardSurface(slot: u32, point: vec3f, normal: vec3f, voxel: f32) -> CardSurface {
  let rows = cardInstances[slot].rows;
  let half = cardInstances[slot].half;
  let form = cardInstances[slot].form;
  let inverse = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
  let place = (point - vec3f(rows[0].w, rows[1].w, rows[2].w)) * inverse;
  let metres = inverseSqrt(vec3f(dot(inverse[0], inverse[0]), dot(inverse[1], inverse[1]), dot(inverse[2], inverse[2])));
  let along = (normal * inverse) * metres;
  var texel = CardTexel(0u, cardShapeNormal(form, half, place, metres, along * voxel), CardPaint(vec3f(1.0), 1.0, vec3f(1.0)));
  if (CARDS_CAPTURED && form == CARD_GRID) {
    texel = cardTexel(slot, half, place, along * metres);
  }
  let across = inverse * texel.normal;
  let own = select(across * inverseSqrt(dot(across, across) + 1e-30), normal, form == CARD_MEAN);
  let agreement = dot(own, normal);
  // At the rim of a sheet, or on something thinner than a voxel, only the field has a side that faces the ray.
  let facing = select(own * sign(agreement), normal, abs(agreement) < select(0.1, 0.5, form == CARD_GRID));

  let finish = cardInstances[slot].finishes + CARD_FINISH_WORDS * texel.part;
  let color = cardTriple(finish) * texel.paint.color;
  let emissive = cardTriple(finish + 3u);
  let shine = unpack2x16unorm(cardWords[finish + 6u]);
  let flags = cardWords[finish + 7u];
  let lit = (flags & CARD_UNLIT) == 0u;
  let gloss = shine.x * (1.0 - shine.y * texel.paint.metalness);
  let emits = (agreement > -0.1) | ((flags & CARD_TWO_SIDED) != 0u);
  return CardSurface(
    facing,
    saturate(color + (1.0 - color) * gloss) * f32(lit),
    select(color, emissive * texel.paint.emission, lit) * f32(emits),
    dot(emissive, vec3f(f32(lit))),
  );
}
