// Follows a ray through the picture's own depths, by a pyramid of them (Uludag, "Hi-Z screen-space cone-traced
// reflections", GPU Pro 5). It passes over nothing, and gives up wherever the ray goes behind something.
#import "../tracer.wgsl"
#import "./layer.wgsl"

@group(2) @binding(7) var opaqueLayer: texture_2d<u32>;
@group(2) @binding(8) var glassLayer: texture_2d<u32>;
@group(2) @binding(9) var depthPyramid: texture_2d<f32>;

const MOST_SCREEN_STEPS = 64;
// In depths of the ray's start.
const FARTHEST_ON_SCREEN = 100.0;

struct ScreenHit {
  // How far the ray is known to be clear, and the texel of the gloss buffer that it ends on there, or zeros.
  distance: f32,
  words: vec4u,
}

// In pixels, with its depth in clip space, all of which vary linearly along a ray's picture.
fn onScreen(clip: vec4f) -> vec3f {
  return vec3f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) / frame.pixelSize, clip.z / clip.w);
}

fn frontLayerAt(pixel: vec2f) -> vec4u {
  let opaque = textureLoad(opaqueLayer, vec2i(pixel), 0);
  let glass = textureLoad(glassLayer, vec2i((pixel + 0.5) * frame.pixelSize * vec2f(textureDimensions(glassLayer))), 0);
  // The bits of positive floats are in their order, and 0 wraps round to the farthest.
  return select(opaque, glass, glass.x - 1u < opaque.x - 1u);
}

fn traceScreen(fromEye: vec3f, direction: vec3f) -> ScreenHit {
  let first = frame.matrix * vec4f(frame.eye + fromEye, 1.0);
  let heading = frame.matrix * vec4f(direction, 0.0);
  // It ends at the near plane, if not before.
  let length = min(FARTHEST_ON_SCREEN * dot(fromEye, frame.forward), (first.w - first.z) / max(heading.z - heading.w, 1e-20));
  let last = first + heading * length;
  let start = onScreen(first);
  let way = onScreen(last) - start;
  let perPixel = 1.0 / select(way.xy, vec2f(1e-6), abs(way.xy) < vec2f(1e-6));
  let ahead = step(vec2f(0.0), perPixel);
  let edges = (mix(vec2f(0.01), 1.0 / frame.pixelSize - 0.01, ahead) - start.xy) * perPixel;
  let end = min(min(edges.x, edges.y), 1.0);
  let nudge = 0.01 * min(abs(perPixel.x), abs(perPixel.y));
  let top = i32(textureNumLevels(depthPyramid));
  var clear = 0.0;
  var level = 0;
  for (var steps = 0; steps < MOST_SCREEN_STEPS && clear < end; steps++) {
    let side = f32(1 << u32(level));
    let cell = floor((start.xy + way.xy * clear) / side);
    let exits = ((cell + ahead) * side - start.xy) * perPixel;
    let exit = min(min(exits.x, exits.y) + nudge, end);
    var passes: bool;
    if (level > 0) {
      passes = start.z + min(way.z * clear, way.z * exit) > textureLoad(depthPyramid, vec2i(cell), level - 1).x;
    } else {
      let words = frontLayerAt(cell);
      let seen = glossOf(words, (cell + 0.5) * frame.pixelSize);
      let leaves = fromEye + direction * (length * exit * first.w / mix(last.w, first.w, exit));
      passes = words.x == 0u || dot(leaves - seen.fromEye, seen.facet) > 0.0;
      let closing = -dot(direction, seen.facet);
      let distance = dot(fromEye - seen.fromEye, seen.facet) / max(closing, 1e-6);
      let miss = fromEye + direction * distance - seen.fromEye;
      let footprint = pixelWidthAt(seen.depth) / max(abs(dot(seen.facet, normalize(sightThrough(seen.fromEye)))), 0.2);
      if (!passes && closing > 0.0 && distance > 0.0 && dot(miss, miss) < 2.0 * footprint * footprint && (words.w >> 24u) != 0u) {
        return ScreenHit(distance, words);
      }
      if (!passes) {
        break;
      }
    }
    clear = select(clear, exit, passes);
    level = select(level - 1, min(level + 1, top), passes);
  }
  return ScreenHit(length * clear * first.w / mix(last.w, first.w, clear), vec4u(0u));
}

// As a tracer would have found it.
fn screenBounce(hit: ScreenHit) -> Bounce {
  let outer = unpackOctahedral(hit.words.y);
  let paint = unpack4x8unorm(hit.words.z);
  var bounce = Bounce();
  bounce.distance = hit.distance;
  bounce.normal = normalize(unpack4x8snorm(hit.words.w).xyz);
  bounce.margin = 0.2 * pixelWidthAt(bitcast<f32>(hit.words.x));
  bounce.passed = vec3f(1.0);
  bounce.color = paint.rgb * paint.rgb;
  bounce.metalness = paint.a;
  bounce.roughness = outer.w;
  bounce.dielectric = vec2f(0.04, 1.0) * (f32((hit.words.w >> 24u) - 1u) / 254.0);
  bounce.shading = outer.xyz;
  return bounce;
}
