// One way to read the maps of suns and of lamps. A tap is at an `offset` across the light, and a caster has a `height`
// over the surface, in units for which the radius of its penumbra is the light's radius times that height. For a sun both
// are metres. For a lamp the offset is a tangent, and the height a difference of inverse distances.
#import "../../../raster/lights/lamp-axes.wgsl"
#import "./maps.wgsl"
#import "../../../raster/constants.ts" as constants

struct Places {
  // Where the lamps' atlas begins among the pyramids, and in the tint map.
  firstLampTile: u32,
  lampTintTop: i32,
  // The cascade that holds every caster but the ground.
  thingsCascade: u32,
}

@group(0) @binding(15) var<uniform> places: Places;
@group(0) @binding(16) var<storage> shadowPyramids: array<f32>;
@group(0) @binding(17) var shadowTints: texture_2d<f32>;
@group(0) @binding(18) var tintSampler: sampler;
@group(0) @binding(19) var depthSampler: sampler;

// Under this cosine a surface's slope is not followed.
const STEEPEST = 0.03;

// A point of a surface, as one light sees it.
struct Kernel {
  atlas: Atlas,
  firstTile: f32,
  // 0 for a sun.
  faceCount: f32,
  radius: f32,
  // Takes an offset and a 1 to a place in a cascade, or to a direction in a lamp's axes.
  toMap: mat3x3f,
  // A map holds depthScale * (level + height) / ahead + depthOffset, where `ahead` is along its face's axis.
  level: f32,
  depthScale: f32,
  depthOffset: f32,
  faceTangent: f32,
  // A texel's width as an offset, or a little more.
  texel: f32,
  // How the surface's own height goes with the offset, and how much it would on a slope of 45 degrees.
  slope: vec2f,
  unitSlope: f32,
}

struct Tap {
  tile: f32,
  // From 0 to 1 over the tile, and in the atlas's texels.
  uv: vec2f,
  at: vec2f,
  // What the map holds for a height of 0, and for each unit more.
  depth: f32,
  perHeight: f32,
}

fn sunKernel(sun: Sun, cascade: u32, position: vec3f, facet: vec3f) -> Kernel {
  let inSun = vec4f(position, 1.0) * sun.rows;
  let scale = sun.cascadeScale[cascade];
  let middle = (inSun.xy - vec2f(sun.cascadeX[cascade], sun.cascadeY[cascade])) * scale;
  let toMap = mat3x3f(vec3f(scale, 0.0, 0.0), vec3f(0.0, scale, 0.0), vec3f(middle, 1.0));
  let depthScale = dot(sun.rows[2].xyz, sun.toLight);
  let slope = -(vec4f(facet, 0.0) * sun.rows).xy / max(dot(facet, sun.toLight), STEEPEST);
  let texel = 2.0 / (scale * frame.sunAtlas.tileSize);
  return Kernel(frame.sunAtlas, sun.firstTile + f32(cascade), 0.0, sun.radius, toMap, 0.0, depthScale, inSun.z + sun.cascadeZ[cascade], 1.0, texel, slope, 1.0);
}

// `offset` is from the lamp to the surface.
fn lampKernel(lamp: Lamp, offset: vec3f, facet: vec3f) -> Kernel {
  let axes = lampAxes(lamp.forward);
  let level = 1.0 / max(length(offset), constants::SHADOW_NEAR);
  let axis = normalize(offset * axes);
  // The taps keep their bearing everywhere but at one pole, which is put where a floor seldom is.
  let across = normalize(cross(axis, vec3f(0.36, 0.8, -0.48) - axis) + vec3f(1e-12));
  let toMap = mat3x3f(across, cross(axis, across), axis);
  let normal = facet * axes * toMap;
  let slope = -normal.xy * (level / max(-normal.z, STEEPEST));
  let inverseRange = sqrt(lamp.inverseRangeSquared);
  let depthScale = constants::SHADOW_NEAR / (1.0 - constants::SHADOW_NEAR * inverseRange);
  let texel = 2.0 * lamp.faceTangent / frame.lampAtlas.tileSize;
  return Kernel(frame.lampAtlas, lamp.firstTile, lamp.faceCount, lamp.radius, toMap, level, depthScale, -depthScale * inverseRange, lamp.faceTangent, texel, slope, level);
}

// Each tap of a lamp finds its own face, so a penumbra runs on across the cube's edges.
fn tapAt(kernel: Kernel, offset: vec2f) -> Tap {
  var local = kernel.toMap * vec3f(offset, 1.0);
  var tile = kernel.firstTile;
  if (kernel.faceCount > 1.0) {
    let size = abs(local);
    if (size.x > max(size.y, size.z)) {
      local = local.yzx;
      tile += 2.0;
    } else if (size.y > size.z) {
      local = local.zxy;
      tile += 4.0;
    }
    tile += step(local.z, 0.0);
  }
  let ahead = max(abs(local.z), 1e-3);
  let atlas = kernel.atlas;
  let edge = vec2f(0.5 - 4.0 / atlas.tileSize);
  let uv = clamp(local.xy * vec2f(0.5, -0.5) / (ahead * kernel.faceTangent), -edge, edge) + 0.5;
  let row = floor((tile + 0.5) / atlas.columns);
  let perHeight = kernel.depthScale / ahead;
  return Tap(tile, uv, (vec2f(tile - row * atlas.columns, row) + uv) * atlas.tileSize, kernel.level * perHeight + kernel.depthOffset, perHeight);
}

// A map that holds 0 has no caster there, even for a surface beyond its depths.
fn heightOf(tap: Tap, depth: f32) -> f32 {
  return select(0.0, (depth - tap.depth) / tap.perHeight, depth > 0.0);
}

// The most that the surface itself can seem to rise, at an offset or within so many texels of it.
fn ownHeight(kernel: Kernel, offset: vec2f, texels: f32) -> f32 {
  return max(dot(kernel.slope, offset), 0.0) + kernel.texel * (texels * length(kernel.slope) + 0.5 * kernel.unitSlope);
}

// Point `i` of `count` on Vogel's spiral, which covers the unit disc evenly.
fn onSpiral(i: f32, count: f32) -> vec2f {
  let angle = 2.3999632 * i;
  return vec2f(cos(angle), sin(angle)) * sqrt((i + 0.5) / count);
}
