// Percentage-closer soft shadows (Fernando, 2005): one search for the casters, and one filter as wide as their penumbra.
#extend "../lights/lamps.wgsl"
#import "../../raster/lights/source-size.wgsl"

const SOFT_SHADOWS = true;
const SEARCH_TAPS = 24.0;
const FILTER_TAPS = 32.0;
// The widest penumbra, as a share of a tile's half width.
const WIDEST = vec2f(0.08, 0.3);
// Between these radii in texels, the sharp filter gives way to the soft one.
const SOFTENS = vec2f(1.5, 3.5);

// The shadow maps again, to be read and not compared.
@group(0) @binding(0) var sunDepths: texture_2d_array<f32>;
@group(0) @binding(1) var lampDepths: texture_2d_array<f32>;

// Turns the taps of each pixel its own way, which trades bands for a fine grain.
var<private> tapTurn: f32;
// Set for the light that `filteredShadow` is about to be asked for. A penumbra's radius is `spreads` times the depth by
// which its caster is nearer: of a sun, there is one for each cascade from `firstTile` on.
var<private> spreads: vec4f;
var<private> firstTile: f32;
var<private> isLamp: bool;

fn directLight(surface: Surface, pixel: vec2f) -> vec3f {
  tapTurn = 6.2831853 * fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
  return base_directLight(surface, pixel);
}

fn sunShadow(sun: Sun, position: vec3f, facet: vec3f, noise: f32) -> vec3f {
  spreads = sun.cascadeScale * (sun.radius / length(sun.rows[2].xyz));
  firstTile = sun.firstTile;
  isLamp = false;
  return base_sunShadow(sun, position, facet, noise);
}

fn lampShadow(lamp: Lamp, offset: vec3f, distance: f32, facet: vec3f) -> vec3f {
  spreads = vec4f(lamp.radius / (SHADOW_NEAR * lamp.faceTangent));
  isLamp = true;
  return base_lampShadow(lamp, offset, distance, facet);
}

fn lampFilter(map: texture_depth_2d_array, lamp: Lamp, offset: vec3f, facet: vec3f, sharp: vec3f) -> vec3f {
  sourceAngle = lamp.radius / max(length(offset), max(lamp.radius, 1e-6));
  return sharp;
}

// Vogel's spiral, which covers the unit disc evenly.
fn onSpiral(i: f32, count: f32) -> vec2f {
  let turn = i * 2.39996323 + tapTurn;
  return vec2f(cos(turn), sin(turn)) * sqrt((i + 0.5) / count);
}

fn storedDepth(texel: vec2f, layer: i32) -> f32 {
  if (LAMPS) {
    if (isLamp) {
      return textureLoad(lampDepths, vec2i(texel), layer, 0).r;
    }
  }
  return textureLoad(sunDepths, vec2i(texel), layer, 0).r;
}

fn filteredShadow(map: texture_depth_2d_array, atlas: Atlas, tile: f32, point: vec3f, slope: vec2f) -> vec3f {
  let sharp = base_filteredShadow(map, atlas, tile, point, slope);
  let spread = spreads[i32(clamp(tile - firstTile, 0.0, 3.0))];
  if (spread == 0.0) {
    return sharp;
  }
  let row = floor((tile + 0.5) / atlas.columns);
  let layer = i32((row + 0.5) / atlas.columns);
  let corner = vec2f(tile - row * atlas.columns, row - f32(layer) * atlas.columns) * atlas.tileSize;
  let texel = 2.0 / atlas.tileSize;
  let edge = vec2f(1.0 - texel);
  // Within a texel the surface's own depth changes by this much.
  let allowance = (abs(slope.x) + abs(slope.y)) * texel;

  // A lamp's casters are taken to be at least a quarter of the way from it.
  let reach = select(min(spread * (1.0 - point.z), WIDEST.x), min(spread * 3.0 * point.z, WIDEST.y), isLamp);
  var found = vec2f(0.0);
  for (var i = 0.0; i < SEARCH_TAPS; i += 1.0) {
    // They crowd toward the middle, where the lower casters are.
    let spiral = onSpiral(i, SEARCH_TAPS);
    let offset = clamp(point.xy + spiral * (dot(spiral, spiral) * reach), -edge, edge) - point.xy;
    let depth = storedDepth(corner + ((point.xy + offset) * vec2f(0.5, -0.5) + 0.5) * atlas.tileSize, layer);
    let radius = (depth - point.z) * spread;
    if (depth > point.z + max(dot(slope, offset), 0.0) + allowance && radius + 2.0 * texel > 0.8 * length(offset)) {
      found += vec2f(radius, 1.0);
    }
  }
  let radius = min(found.x / max(found.y, 1.0), reach);
  if (radius < SOFTENS.x * texel) {
    return sharp;
  }
  var light = 0.0;
  for (var i = 0.0; i < FILTER_TAPS; i += 1.0) {
    let offset = clamp(point.xy + onSpiral(i, FILTER_TAPS) * radius, -edge, edge) - point.xy;
    let at = (corner + ((point.xy + offset) * vec2f(0.5, -0.5) + 0.5) * atlas.tileSize) * atlas.texel;
    light += shadowTap(map, layer, at.x, at.y, point.z, dot(slope, offset));
  }
  return mix(sharp, vec3f(light / FILTER_TAPS), smoothstep(SOFTENS.x, SOFTENS.y, radius / texel));
}
