// Reads the surface cache: what a hit on an instance's SDF looks like.
#import "../../../raster/scene/material.wgsl"
#import "../../../raster/scene/material-wgsl.ts#wordLoader"
#import "./texel.wgsl"
#import "../../sdf/instances/form.ts" as form
#import "./plan/layout.ts" as layout

// Whether any instance has had cards.
override CARDS_CAPTURED = true;

const CARD_BOX: u32 = form::Form.box;
const CARD_PLANE: u32 = form::Form.plane;
const CARD_CAPSULE: u32 = form::Form.capsule;
const CARD_CYLINDER: u32 = form::Form.cylinder;
const CARD_MEAN: u32 = form::Form.mesh;
const CARD_GRID: u32 = layout::GRID_FORM;

// In voxels: how far the SDF lies outside a mesh, and how far from there its texels are looked for. One that faces the
// other way must be nearer by as much, or a thin wall would be taken for its far side.
const CARD_SHELL = 0.6;
const CARD_REACH = 1.25;

struct CardInstance {
  // The rows of the map to its own space, each with a coordinate of its middle. With cards, that space is their grid.
  rows: mat3x4f,
  // Half its size there. For a capsule, that of the line between its caps.
  half: vec3f,
  form: u32,
  // Places in the words: the table of pages along each axis, and its parts' materials.
  tables: vec3u,
  materials: u32,
}

@group(1) @binding(5) var<storage> cardInstances: array<CardInstance>;
@group(1) @binding(6) var<storage> cardWords: array<u32>;
@group(1) @binding(7) var<storage> cardAtlas: array<vec4u>;

struct CardSurface {
  normal: vec3f,
  albedo: vec3f,
  emission: vec3f,
  glow: f32,
  // Whether it is the back of a sheet or the inside of a mesh, and whether that side is shown.
  behind: bool,
  twoSided: bool,
  // How far the hit lies over the true surface.
  height: f32,
  // Whether it is surely a front.
  before: bool,
  // As a Bounce has them. The cards hold no map of roughness, so that is the material's factor.
  color: vec3f,
  metalness: f32,
  roughness: f32,
  dielectric: vec2f,
}

struct CardTexel {
  part: u32,
  // The normal is in the instance's space, and may have any length.
  normal: vec3f,
  paint: CardPaint,
  // Whether the hit is surely on this surface, and not on one beside it that has no texel.
  sure: bool,
  // A point of that surface, in the instance's space.
  place: vec3f,
}

fn greatestAxis(values: vec3f) -> vec3f {
  return select(select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), values.x > values.z), vec3f(0.0, 1.0, 0.0), values.y >= max(values.x, values.z));
}

// A shape's normal in its own space. `metres` is that space's unit along each axis, and `lean` the SDF's normal, a
// voxel long.
fn cardShapeNormal(form: u32, half: vec3f, place: vec3f, metres: vec3f, lean: vec3f) -> vec3f {
  // The SDF's normal decides between faces that are about as near.
  let leaning = place * metres + lean;
  let outside = abs(leaning) - half * metres;
  let facing = select(vec3f(-1.0), vec3f(1.0), leaning >= vec3f(0.0));
  let radial = vec3f(place.x, 0.0, place.z);
  let beside = (1.0 - half.x / (length(radial) + 1e-9)) * length(radial * metres) + length(lean.xz);
  let cylinder = select(radial, vec3f(0.0, facing.y, 0.0), outside.y > beside);
  let rounded = select(place - clamp(place, -half, half), cylinder, form == CARD_CYLINDER);
  return select(select(rounded, vec3f(0.0, 1.0, 0.0), form == CARD_PLANE), greatestAxis(outside) * facing, form == CARD_BOX);
}

// Reorders a vector so that `axis` comes last, after the two axes that follow it.
fn cardTurned(values: vec3f, axis: vec3f) -> vec3f {
  return values.yzx * axis.x + values.zxy * axis.y + values * axis.z;
}

// The nearest texel on the cards that face the SDF's normal, or at a rim, where those have none, on the others.
fn cardTexel(slot: u32, half: vec3f, place: vec3f, metres: vec3f, normal: vec3f, voxel: f32) -> CardTexel {
  let tables = cardInstances[slot].tables;
  let inside = clamp(place + half - normal * (CARD_SHELL * voxel) / metres, vec3f(0.0), 2.0 * half - 1e-3);
  let reach = CARD_REACH * voxel;
  var untried = abs(normal);
  var least = 1e30;
  var found = cardWords[tables.x] * CARD_PAGE_TEXELS;
  var foundAxis = vec3f(0.0);
  for (var tried = 0.0; tried < 3.0 && least > reach + largestSide(metres); tried += 1.0) {
    let axis = greatestAxis(untried);
    untried -= 2.0 * axis;
    let at = cardTurned(inside, axis);
    let sides = cardTurned(metres, axis);
    let shape = vec3u(ceil(cardTurned(2.0 * half, axis) / vec3f(vec2f(f32(CARD_PAGE_SIDE)), CARD_SLAB_DEPTH)));
    let tile = vec2u(at.xy) / CARD_PAGE_SIDE;
    let column = dot(tables, vec3u(axis)) + (tile.y * shape.x + tile.x) * shape.z;
    let slabs = vec2u(clamp((at.z + vec2f(-1.0, 1.0) * (reach / sides.z + 0.5)) / CARD_SLAB_DEPTH, vec2f(0.0), vec2f(f32(shape.z - 1u))));
    let within = dot(vec2u(at.xy) % CARD_PAGE_SIDE, vec2u(1u, CARD_PAGE_SIDE));
    let lean = dot(normal, axis);
    let end = cardWords[column + slabs.y + 1u];
    for (var page = cardWords[column + slabs.x]; page < end; page++) {
      let texel = page * CARD_PAGE_TEXELS + within;
      let head = cardAtlas[texel].x;
      let depth = f32(head & CARD_DEPTH_BITS) / CARD_DEPTH_STEPS;
      let turnedAway = ((head & CARD_REVERSED) != 0u) != (lean < 0.0);
      let beside = f32(head >> CARD_GAP_SHIFT) * 0.5 * (sides.x + sides.y);
      let miss = abs(depth - at.z) * sides.z + beside + reach * (f32(turnedAway) + 0.5 * tried);
      let nearer = head != 0u && miss < least;
      least = select(least, miss, nearer);
      found = select(found, texel, nearer);
      foundAxis = select(foundAxis, axis, nearer);
    }
  }
  let words = cardAtlas[found];
  let lateral = unpack4x8snorm(words.w).zw;
  let own = vec3f(lateral, sqrt(max(1.0 - dot(lateral, lateral), 1e-4)) * select(1.0, -1.0, (words.x & CARD_REVERSED) != 0u));
  let turnedBack = own.zxy * foundAxis.x + own.yzx * foundAxis.y + own * foundAxis.z;
  let onSurface = mix(inside, vec3f(f32(words.x & CARD_DEPTH_BITS) / CARD_DEPTH_STEPS), foundAxis);
  let paint = unpackCardPaint(select(words.yz, vec2u(0xffffffffu), words.x == 0u));
  return CardTexel(words.w & 0xffffu, turnedBack, paint, (words.x >> CARD_GAP_SHIFT) <= 1u && least < 2.0 * reach + largestSide(metres), onSurface - half);
}

fn largestSide(sides: vec3f) -> f32 {
  return max(sides.x, max(sides.y, sides.z));
}

fn materialWord(at: u32) -> u32 {
  return cardWords[at];
}

// `point` may be a voxel off the surface. `normal` is the SDF's, and the result's is on the same side.
fn cardSurface(slot: u32, point: vec3f, normal: vec3f, voxel: f32) -> CardSurface {
  let rows = cardInstances[slot].rows;
  let half = cardInstances[slot].half;
  let form = cardInstances[slot].form;
  let inverse = mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz);
  let place = (point - vec3f(rows[0].w, rows[1].w, rows[2].w)) * inverse;
  let metres = inverseSqrt(vec3f(dot(inverse[0], inverse[0]), dot(inverse[1], inverse[1]), dot(inverse[2], inverse[2])));
  let along = (normal * inverse) * metres;
  var texel = CardTexel(0u, cardShapeNormal(form, half, place, metres, along * voxel), CardPaint(vec3f(1.0), 1.0, vec3f(1.0)), form == CARD_PLANE, select(place, clamp(place, -half, half), form <= CARD_PLANE));
  if (CARDS_CAPTURED && form == CARD_GRID) {
    texel = cardTexel(slot, half, place, metres, along, voxel);
  }
  let across = inverse * texel.normal;
  let own = select(across * inverseSqrt(dot(across, across) + 1e-30), normal, form == CARD_MEAN);
  let agreement = dot(own, normal);
  // At the rim of a sheet, or on something thinner than a voxel, only the SDF has a side that faces the ray.
  let facing = select(own * sign(agreement), normal, abs(agreement) < select(0.1, 0.5, form == CARD_GRID));

  let material = materialInWords(texel.part, cardInstances[slot].materials);
  let color = material.color * texel.paint.color;
  let lit = !isUnlit(material);
  let metalness = material.metalness * texel.paint.metalness;
  let gloss = meanGloss(material) * (1.0 - metalness);
  let twoSided = isDoubleSided(material);
  let emits = (agreement > -0.1) | twoSided;
  return CardSurface(
    facing,
    saturate(color + (1.0 - color) * gloss) * f32(lit),
    select(color, material.emissive * texel.paint.emission, lit) * f32(emits),
    dot(material.emissive, vec3f(f32(lit))),
    texel.sure && agreement < -0.7,
    twoSided,
    min(abs(dot(place - texel.place, texel.normal)) * inverseSqrt(dot(across, across) + 1e-30), CARD_SHELL * voxel),
    texel.sure && agreement > 0.7,
    color * f32(lit),
    metalness * f32(lit),
    material.roughness,
    vec2f(material.reflectance, 1.0) * material.specular * f32(lit),
  );
}
