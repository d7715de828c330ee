// Colours the light that has crossed glass.
#extend "../lights/lamps.wgsl"
#import "../../raster/lights/tint-scales.wgsl"

@group(0) @binding(0) var sunTints: texture_2d_array<f32>;
@group(0) @binding(1) var lampTints: texture_2d_array<f32>;

var<private> tintsLamp: bool;

fn lampShadow(lamp: Lamp, offset: vec3f, distance: f32, facet: vec3f) -> vec3f {
  tintsLamp = true;
  let light = base_lampShadow(lamp, offset, distance, facet);
  tintsLamp = false;
  return light;
}

fn storedTint(texel: vec2f, layer: i32) -> vec4f {
  if (LAMPS) {
    if (tintsLamp) {
      return textureLoad(lampTints, vec2i(texel), layer, 0);
    }
  }
  return textureLoad(sunTints, vec2i(texel), layer, 0);
}

// A quadratic B-spline over three texels each way.
fn filteredShadow(map: texture_depth_2d_array, atlas: Atlas, tile: f32, point: vec3f, slope: vec2f) -> vec3f {
  let light = base_filteredShadow(map, atlas, tile, point, slope);
  if (light.g == 0.0) {
    return light;
  }
  let row = floor((tile + 0.5) / atlas.columns);
  let layer = i32((row + 0.5) / atlas.columns);
  let at = (vec2f(tile - row * atlas.columns, row - f32(layer) * atlas.columns) + point.xy * vec2f(0.5, -0.5) + 0.5) * atlas.tileSize / 2.0;
  let slide = fract(at);
  let weights = mat3x2f(0.5 * (1.0 - slide) * (1.0 - slide), 0.5 + slide * (1.0 - slide), 0.5 * slide * slide);
  // Glass must not tint itself, though a half float rounds its depth and the taps lie beside the point.
  let own = (point.z * 1.002 + (abs(slope.x) + abs(slope.y)) * 6.0 / atlas.tileSize) * GLASS_DEPTH_SCALE;
  var tint = vec3f(0.0);
  for (var i = 0; i < 9; i++) {
    let stored = storedTint(at + vec2f(vec2i(i % 3, i / 3) - 1), layer);
    tint += select(vec3f(1.0), stored.rgb, stored.a > own) * (weights[i % 3].x * weights[i / 3].y);
  }
  return light * tint;
}
