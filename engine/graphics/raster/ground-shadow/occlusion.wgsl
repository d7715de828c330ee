// The share of the sky that is hidden from each point of the floor. Along each heading, the height map's columns set
// bits for the elevations that they cover (Therrien et al., "Screen space indirect lighting with visibility bitmask", 2023).
#import "../fullscreen.wgsl"
#import "./floor.wgsl"

@group(0) @binding(0) var columns: texture_2d<f32>;

const HEADINGS = 8u;
const STEPS = 20u;
// A thin leg hides too little sky to look as if it stood on anything, so whatever is this near the floor darkens it
// further. It is a share of the casters' height, or of their width if that is less.
const CONTACT_REACH = 0.12;
// Some light bounces into even the deepest shade.
const BOUNCED = 0.03;

// The share of the light that comes from under an elevation. The sky counts for more overhead than a cosine would have
// it, as under a soft box, which keeps the shadow close to its caster.
fn lightUnder(height: f32, distance: f32) -> f32 {
  let sineSquared = height * height / max(height * height + distance * distance, 1e-12);
  return sineSquared * sqrt(sineSquared);
}

fn bitsUnder(share: f32, dither: f32) -> u32 {
  let count = u32(share * 32.0 + dither);
  return select((1u << count) - 1u, 0xffffffffu, count > 31u);
}

// The share of the sky that is hidden, and how nearly something touches. Lengths are in units of the casters' height.
fn hiddenAlong(start: vec2f, heading: vec2f, jitter: f32, dither: f32) -> vec2f {
  let halfSize = ground.halfSize / ground.height;
  let nearSides = (-sign(heading) * halfSize - start) / heading;
  let farSides = (sign(heading) * halfSize - start) / heading;
  let entry = max(max(nearSides.x, nearSides.y), 0.0);
  let span = min(farSides.x, farSides.y) - entry;
  if (span <= 0.0) {
    return vec2f(0.0);
  }
  let size = vec2f(textureDimensions(columns));
  let first = (start / halfSize * 0.5 + 0.5) * size;
  let stride = heading / halfSize * 0.5 * size;
  let reach = CONTACT_REACH * min(2.0 * max(halfSize.x, halfSize.y), 1.0);
  var hidden = 0u;
  var contact = 0.0;
  for (var i = 0u; i < STEPS; i++) {
    // Steps grow with distance. A sample stands for the stretch round it, so that a thin sheet has no gaps.
    let shares = clamp((f32(i) + jitter + vec3f(-0.5, 0.0, 0.5)) / f32(STEPS), vec3f(0.0), vec3f(1.0));
    let along = entry + span * shares * shares;
    let column = textureLoad(columns, vec2u(clamp(first + stride * along.y, vec2f(0.0), size - 1.0)), 0);
    // A see-through part blocks a share of the headings, and is not there for the rest.
    let bottom = select(column.w, column.x, -column.z > fract(dither + jitter * 0.25));
    let underTop = bitsUnder(lightUnder(column.y, select(along.x, entry, i == 0u)), dither);
    hidden |= underTop & ~bitsUnder(lightUnder(bottom, along.z), dither);
    let nearness = saturate(1.0 - sqrt(along.y * along.y + column.xw * column.xw) / reach);
    let touch = nearness * nearness * vec2f(column.z * column.z, 1.0);
    contact = max(contact, max(touch.x, touch.y));
  }
  return vec2f(f32(countOneBits(hidden)) / 32.0, contact);
}

// Each texel of a 4 x 4 block has its own headings and steps, and `smoothOcclusion` then averages a block.
@fragment
fn gatherOcclusion(in: Fullscreen) -> @location(0) vec4f {
  let cell = vec2u(in.position.xy) % 4u;
  let rank = f32(4u * ((cell.x + 2u * cell.y) % 4u) + (cell.y + 2u * (cell.x / 2u)) % 4u) + 0.5;
  let start = fromOcclusionMap(in.uv * 2.0 - 1.0) / ground.height;
  var total = vec2f(0.0);
  for (var i = 0u; i < HEADINGS; i++) {
    let turn = (f32(i) + rank / 16.0) * (6.2831853 / f32(HEADINGS));
    let noise = fract((rank + 16.0 * f32(i)) * vec2f(0.7548777, 0.5698403));
    total += hiddenAlong(start, vec2f(cos(turn), sin(turn)), noise.x, noise.y);
  }
  let open = 1.0 - total / f32(HEADINGS);
  return vec4f((1.0 - BOUNCED) * (1.0 - open.x * open.y * open.y * open.y));
}
