#import "./frame.wgsl"

@group(0) @binding(2) var sunShadows: texture_depth_2d;
@group(0) @binding(3) var lampShadows: texture_depth_2d;
@group(0) @binding(4) var shadowSampler: sampler_comparison;

// As in lamps.ts.
const SHADOW_NEAR = 0.005;
// The outer share of a cascade, over which it fades into the next.
const CASCADE_FADE = 0.12;
// The share of a cascade's half width that is used. The rest keeps the filter inside the tile.
const CASCADE_EDGE = 0.985;

fn shadowRow(map: texture_depth_2d, x: vec3f, y: f32, depth: f32) -> vec3f {
  return vec3f(
    textureSampleCompareLevel(map, shadowSampler, vec2f(x.x, y), depth),
    textureSampleCompareLevel(map, shadowSampler, vec2f(x.y, y), depth),
    textureSampleCompareLevel(map, shadowSampler, vec2f(x.z, y), depth),
  );
}

// The kernel 1 3 4 3 1 each way, slid smoothly, in nine bilinear taps (Castaño, "Shadow mapping summary", 2013).
// `across` runs from -1 to 1 over the tile.
fn filteredShadow(map: texture_depth_2d, atlas: Atlas, tile: f32, across: vec2f, depth: f32) -> f32 {
  let row = floor((tile + 0.5) / atlas.columns);
  let at = (vec2f(tile - row * atlas.columns, row) + across * vec2f(0.5, -0.5) + 0.5) * atlas.tileSize + 0.5;
  let slide = fract(at);
  let middle = at - slide - 0.5;
  let before = 4.0 - 3.0 * slide;
  let after = 1.0 + 3.0 * slide;
  let first = (middle - 2.0 + (3.0 - 2.0 * slide) / before) * atlas.texel;
  let second = (middle + (3.0 + slide) / 7.0) * atlas.texel;
  let third = (middle + 2.0 + slide / after) * atlas.texel;
  let x = vec3f(first.x, second.x, third.x);
  let columns = shadowRow(map, x, first.y, depth) * before.y + shadowRow(map, x, second.y, depth) * 7.0
    + shadowRow(map, x, third.y, depth) * after.y;
  return dot(columns, vec3f(before.x, 7.0, after.x)) / 144.0;
}

// How many texels to step off a surface, so that no tap of the filter finds the surface itself in front.
fn clearance(cosine: f32) -> f32 {
  return 0.4 + 3.0 * sqrt(saturate(1.0 - cosine * cosine));
}

fn sunShadow(index: u32, position: vec3f, normal: vec3f) -> f32 {
  let sun = &frame.suns[index];
  let count = u32(sun.cascadeCount);
  let inSun = vec4f(position, 1.0) * sun.rows;
  let lift = (vec4f(normal, 0.0) * sun.rows) * (clearance(dot(normal, sun.toLight)) * 2.0 / frame.sunAtlas.tileSize);
  var lit = 0.0;
  var remaining = 1.0;
  for (var i = 0u; i < count && remaining > 0.0; i++) {
    let cascade = sun.cascades[i];
    let across = (inSun.xy - cascade.xy) * cascade.z + lift.xy;
    let inside = CASCADE_EDGE - max(abs(across.x), abs(across.y));
    let weight = remaining * select(saturate(inside / CASCADE_FADE), step(0.0, inside), i + 1u == count);
    if (weight > 0.0) {
      let tile = sun.firstTile + f32(count - 1u - i);
      // The small addition covers the rounding of a 32-bit depth.
      lit += weight * filteredShadow(sunShadows, frame.sunAtlas, tile, across, inSun.z + lift.z / cascade.z + 3e-7);
      remaining -= weight;
    }
  }
  return lit + remaining;
}

// `offset` is from the lamp to the surface.
fn lampShadow(lamp: Lamp, offset: vec3f, distance: f32, normal: vec3f) -> f32 {
  let texel = 2.0 * lamp.faceTangent * distance / frame.lampAtlas.tileSize;
  let lifted = offset + normal * (texel * clearance(dot(normal, offset) / distance));
  var local = lifted * mat3x3f(lamp.right, cross(lamp.right, lamp.forward), lamp.forward);
  var face = 0.0;
  if (lamp.faceCount > 1.0) {
    let size = abs(local);
    if (size.x > max(size.y, size.z)) {
      local = local.yzx;
      face = 2.0;
    } else if (size.y > size.z) {
      local = local.zxy;
      face = 4.0;
    }
    face += step(local.z, 0.0);
  }
  let ahead = max(abs(local.z), SHADOW_NEAR);
  let nearOverFar = SHADOW_NEAR * sqrt(lamp.inverseRangeSquared);
  let depth = (SHADOW_NEAR / ahead - nearOverFar) / (1.0 - nearOverFar);
  let edge = vec2f(1.0 - 6.0 / frame.lampAtlas.tileSize);
  let across = clamp(local.xy / (ahead * lamp.faceTangent), -edge, edge);
  return filteredShadow(lampShadows, frame.lampAtlas, lamp.firstTile + face, across, depth);
}
