#import "../frame.wgsl"

@group(0) @binding(2) var sunShadows: texture_depth_2d_array;
@group(0) @binding(4) var shadowSampler: sampler_comparison;

// The share of a cascade's half width that is used. The rest keeps the filter inside the tile.
const CASCADE_EDGE = 0.985;
// The outer share of a cascade, over which it gives way to the next.
const CASCADE_FADE = 0.08;
// Under this cosine a surface's slope is too steep to follow, and it is stepped away from instead.
const GRAZING = 0.125;

fn shadowTap(map: texture_depth_2d_array, layer: i32, x: f32, y: f32, depth: f32, rise: f32) -> f32 {
  // Only toward the light: followed away from it, a floor would run on behind the wall that it meets.
  return textureSampleCompareLevel(map, shadowSampler, vec2f(x, y), layer, depth + max(rise, 0.0));
}

// Percentage-closer filtering (PCF) by the kernel 1 3 4 3 1 each way, slid smoothly, in nine bilinear taps
// (Castaño, "Shadow mapping summary", 2013).
// `point` has x and y from -1 to 1 over the tile, then depth. `slope` is the surface's depth along those two, which
// each tap follows so that the surface does not shade itself.
fn filteredShadow(map: texture_depth_2d_array, atlas: Atlas, tile: f32, point: vec3f, slope: vec2f) -> vec3f {
  let row = floor((tile + 0.5) / atlas.columns);
  let layer = i32((row + 0.5) / atlas.columns);
  let at = (vec2f(tile - row * atlas.columns, row - f32(layer) * atlas.columns) + point.xy * vec2f(0.5, -0.5) + 0.5) * atlas.tileSize;
  let slide = fract(at + 0.5);
  let before = 4.0 - 3.0 * slide;
  let after = 1.0 + 3.0 * slide;
  let first = (3.0 - 2.0 * slide) / before - 2.0 - slide;
  let second = (3.0 + slide) / 7.0 - slide;
  let third = slide / after + 2.0 - slide;
  let across = vec3f(first.x, second.x, third.x);
  let down = vec3f(first.y, second.y, third.y);
  let x = (at.x + across) * atlas.texel.x;
  let y = (at.y + down) * atlas.texel.y;
  let riseAcross = across * (slope.x * 2.0 / atlas.tileSize);
  let riseDown = down * (slope.y * -2.0 / atlas.tileSize);
  let falling = vec3f(
    shadowTap(map, layer, x.x, y.x, point.z, riseAcross.x + riseDown.x),
    shadowTap(map, layer, x.y, y.y, point.z, riseAcross.y + riseDown.y),
    shadowTap(map, layer, x.z, y.z, point.z, riseAcross.z + riseDown.z),
  );
  let rising = vec2f(
    shadowTap(map, layer, x.x, y.z, point.z, riseAcross.x + riseDown.z),
    shadowTap(map, layer, x.z, y.x, point.z, riseAcross.z + riseDown.x),
  );
  // Where the middle and the corners are lit, no edge runs between them. Where they are dark, a thin line of light may.
  var sides = vec4f(1.0);
  if (dot(falling, vec3f(1.0)) + rising.x + rising.y < 5.0) {
    sides = vec4f(
      shadowTap(map, layer, x.y, y.x, point.z, riseAcross.y + riseDown.x),
      shadowTap(map, layer, x.x, y.y, point.z, riseAcross.x + riseDown.y),
      shadowTap(map, layer, x.z, y.y, point.z, riseAcross.z + riseDown.y),
      shadowTap(map, layer, x.y, y.z, point.z, riseAcross.y + riseDown.z),
    );
  }
  let taps = mat3x3f(falling.x, sides.x, rising.y, sides.y, falling.y, sides.z, rising.x, sides.w, falling.z);
  return vec3f(dot(taps * vec3f(before.y, 7.0, after.y), vec3f(before.x, 7.0, after.x)) / 144.0);
}

// How many texels to step off a surface: enough for the four texels of one tap, or at a grazing angle for all nine.
// `tilt` is its normal along the map's two axes.
fn clearance(tilt: vec2f, cosine: f32) -> f32 {
  return 0.25 + abs(tilt.x) + abs(tilt.y) + 3.0 * saturate(1.0 - cosine / GRAZING);
}

// `noise` is from 0 to 1, and scatters the border between two cascades so that it cannot be seen.
fn sunShadow(sun: Sun, position: vec3f, facet: vec3f, noise: f32) -> vec3f {
  let inSun = vec4f(position, 1.0) * sun.rows;
  let spans = max(abs(inSun.x - sun.cascadeX), abs(inSun.y - sun.cascadeY)) * sun.cascadeScale;
  // The widest cascade covers the casters, and what casts none may lie beside it.
  if (spans.x > CASCADE_EDGE) {
    return vec3f(1.0);
  }
  let holds = spans < vec4f(CASCADE_EDGE - CASCADE_FADE * noise);
  var chosen = select(vec4f(1.0, 0.0, 0.0, 0.0), vec4f(0.0, 1.0, 0.0, 0.0), holds.y);
  chosen = select(chosen, vec4f(0.0, 0.0, 1.0, 0.0), holds.z);
  chosen = select(chosen, vec4f(0.0, 0.0, 0.0, 1.0), holds.w);
  let scale = dot(chosen, sun.cascadeScale);
  let middle = vec2f(dot(chosen, sun.cascadeX), dot(chosen, sun.cascadeY));

  let cosine = dot(facet, sun.toLight);
  let normal = vec4f(facet, 0.0) * sun.rows;
  let lifted = inSun + normal * (clearance(normal.xy, cosine) * 2.0 / (scale * frame.sunAtlas.tileSize));
  // It may also lie beyond its depths. The small factor covers the rounding of a 32-bit depth.
  let point = vec3f((lifted.xy - middle) * scale, max(lifted.z + dot(chosen, sun.cascadeZ), 0.0) * 1.0000005);
  let slope = -normal.xy * (dot(sun.rows[2].xyz, sun.toLight) / (max(cosine, GRAZING) * scale));
  return filteredShadow(sunShadows, frame.sunAtlas, sun.firstTile + dot(chosen, vec4f(0.0, 1.0, 2.0, 3.0)), point, slope);
}

// Where shadow-filters/filters.wgsl softens and tints a lamp's shadow. It is here, since a shader may have no lamps.
fn lampFilter(map: texture_depth_2d_array, lamp: Lamp, offset: vec3f, facet: vec3f, sharp: vec3f) -> vec3f {
  return sharp;
}
