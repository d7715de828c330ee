// Draws a point on the strong emitters: down a tree of their patches by the light that each half could give (after
// Conty Estevez and Kulla, "Importance sampling of many lights with adaptive tree splitting", 2018), then a triangle
// of the patch by its power. emitter-table.ts lays it out. Places in it are held as floats.
#import "./emitter-tree.ts" as tree

@group(3) @binding(0) var<storage> emitterTable: array<vec4f>;

// Their sizes, in rows of the table. The root is first, and siblings are side by side.
const EMITTER_NODE: u32 = tree::NODE_ROWS;
const EMITTER_PIECE: u32 = tree::PIECE_ROWS;

struct AreaSample {
  toLight: vec3f,
  // A shadow ray of this length stops just short of the emitter.
  far: f32,
  irradiance: vec3f,
  // The emitter's normal there.
  facing: vec3f,
  // The sum of the channels of its `emissive`, as a hit on it has.
  glow: f32,
}

// About the irradiance from a node, and zero only if there can be none.
fn emitterPromise(node: u32, position: vec3f, normal: vec3f) -> f32 {
  let ball = emitterTable[node];
  // The mean of its normals, and how far it reaches behind its middle along that.
  let facing = emitterTable[node + 1u];
  let offset = ball.xyz - position;
  let squared = dot(offset, offset);
  let distance = sqrt(squared);
  let flatness = dot(facing.xyz, facing.xyz);
  let most = sqrt(flatness);
  let ahead = clamp((facing.w * most - dot(facing.xyz, offset)) / max(distance - ball.w, 1e-3 * ball.w + 1e-18), -most, most);
  // Exact for a flat patch and for a sphere.
  let sent = ahead + sqrt(ahead * ahead + 0.25 * saturate(1.0 - flatness));
  let taken = max(dot(normal, offset) + ball.w, 0.0) / (distance + ball.w + 1e-18);
  return max(emitterTable[node + 2u].x * sent * taken / (squared + 0.25 * ball.w * ball.w + 1e-18), 0.0);
}

// A direction to a triangle about the origin, and 1 over its density by solid angle. `height` is the triple product.
fn towardTriangle(a: vec3f, b: vec3f, c: vec3f, height: f32, random: vec2f) -> vec4f {
  let squares = vec3f(dot(a, a), dot(b, b), dot(c, c));
  let inverses = 1.0 / sqrt(squares + 1e-24);
  let u = a * inverses.x;
  let v = b * inverses.y;
  let w = c * inverses.z;
  let cosines = vec3f(dot(u, v), dot(u, w), dot(v, w));
  // From afar, by area: the other way loses its precision there.
  if (min(min(cosines.x, cosines.y), cosines.z) > 0.98 && max(max(squares.x, squares.y), squares.z) < 2.0 * min(min(squares.x, squares.y), squares.z)) {
    let point = mix(b, mix(a, c, random.x), sqrt(random.y));
    let inverse = inverseSqrt(dot(point, point));
    return vec4f(point * inverse, 0.5 * height * inverse * inverse * inverse);
  }
  // Arvo's method, in the form of Peters, "BRDF importance sampling for polygonal lights", 2021.
  let volume = height * inverses.x * inverses.y * inverses.z;
  let half = atan2(volume, 1.0 + cosines.x + cosines.y + cosines.z);
  let part = half * random.x;
  // A GPU's sine is only good to an absolute error.
  let sine = select(sin(part), part - part * part * part / 6.0, part < 0.2);
  let mirror = (volume * cos(part) - (cosines.y + cosines.z) * sine) * u + (1.0 + cosines.x) * sine * w;
  let corner = mirror * (2.0 * dot(u, mirror) / max(dot(mirror, mirror), 1e-36)) - u;
  // These forms hold up when the corners are close together, or nearly opposite.
  let drop = min(0.5 * dot(corner - v, corner - v), 2.0) * random.y;
  let across = cross(cross(v, corner), v);
  return vec4f((1.0 - drop) * v + across * sqrt(drop * (2.0 - drop) / max(dot(across, across), 1e-30)), 2.0 * half);
}

// One sample of the irradiance from all of them, if its shadow ray is clear. `position` is relative to the origin that
// `Emitters.update` was given. With no emitters it is zero.
fn sampleAreas(position: vec3f, normal: vec3f, random: vec3f) -> AreaSample {
  var pick = min(random.x, 0.9999999);
  var chance = 1.0;
  // Its power; then its first child, 0 and 0, or else its first piece, their count and its emitter.
  var links = emitterTable[2];
  while (links.y > 0.0 && links.z == 0.0) {
    let first = u32(links.y);
    let left = emitterPromise(first, position, normal);
    let right = emitterPromise(first + EMITTER_NODE, position, normal);
    let split = select(0.5, left / (left + right), left + right > 1e-30);
    let second = pick >= split;
    let share = select(split, 1.0 - split, second);
    pick = min((pick - select(0.0, split, second)) / share, 0.9999999);
    chance *= share;
    links = emitterTable[first + select(2u, EMITTER_NODE + 2u, second)];
  }

  // A piece is three corners, each with a channel of its tint, then the chances of falling before it and on it.
  let wanted = min(random.y, 0.9999999);
  var piece = u32(links.y);
  for (var count = u32(links.z); count > 1u; count -= count >> 1u) {
    let middle = piece + (count >> 1u) * EMITTER_PIECE;
    piece = select(piece, middle, emitterTable[middle + 3u].x <= wanted);
  }
  let span = emitterTable[piece + 3u].xy;
  let corners = mat3x4f(emitterTable[piece], emitterTable[piece + 1u], emitterTable[piece + 2u]);

  // An emitter is the rows of its matrix, then its radiance, and -1 if it is mirrored.
  let emitter = u32(links.w);
  let rows = mat3x4f(emitterTable[emitter], emitterTable[emitter + 1u], emitterTable[emitter + 2u]);
  let glow = emitterTable[emitter + 3u];
  let a = vec4f(corners[0].xyz, 1.0) * rows - position;
  let ab = vec4f(corners[1].xyz - corners[0].xyz, 0.0) * rows;
  let ac = vec4f(corners[2].xyz - corners[0].xyz, 0.0) * rows;
  let back = cross(ac, ab) * glow.w;
  let height = dot(back, a);
  let toward = towardTriangle(a, a + ab, a + ac, height, vec2f(saturate((wanted - span.x) / max(span.y, 1e-20)), random.z));
  let toLight = toward.xyz * inverseSqrt(max(dot(toward.xyz, toward.xyz), 1e-20));
  let clearance = (1e-5 * (length(a) + length(ab) + length(ac)) + 1e-6 * length(position)) * length(back);
  let far = (height - clearance) / dot(back, toLight);
  let weight = dot(normal, toLight) * toward.w / (chance * span.y);
  if (!(height > clearance && span.y > 0.0 && far > 0.0 && weight > 0.0 && weight < 1e20)) {
    return AreaSample(normal, 0.0, vec3f(0.0), normal, 0.0);
  }
  return AreaSample(toLight, far, glow.rgb * vec3f(corners[0].w, corners[1].w, corners[2].w) * weight, -normalize(back), glow.r + glow.g + glow.b);
}
