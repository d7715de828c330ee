// The rasteriser's side of layers.wgsl. extended-material.ts declares `extendedSlot`, with the material's own textures.
#extend "../textured.wgsl"
#import "../../../materials/extensions/layers.wgsl"
#import "./bindings.ts" as bindings

struct Extensions {
  words: array<vec4f, bindings::RECORD_VECTORS>,
  // For the slots after the core maps'.
  transforms: array<MapTransform, bindings::EXTENSION_SLOTS>,
  // In x, which pair of sets of texture coordinates each of those reads.
  pairs: array<vec4f, bindings::EXTENSION_SLOTS>,
}

@group(1) @binding(bindings::RECORD_BINDING) var<uniform> extensions: Extensions;

var<private> shaded: DetailedFragment;
var<private> shadedSide: f32;
var<private> smoothNormal: vec3f;

fn sampleSlot(slot: u32, uv: vec2f) -> vec4f {
  return extendedSlot(slot, uv);
}

fn extensionWord(at: u32) -> f32 {
  return extensions.words[at / 4u][at % 4u];
}

fn hasExtensionMap(map: u32) -> bool {
  return map != NO_MAP;
}

fn extensionUv(map: u32) -> vec2f {
  let which = extensions.pairs[map - MAP_SLOTS].x;
  let pair = select(select(shaded.lastUv.xyxy, shaded.laterUvs, which == 1.0), shaded.uvs, which == 0.0);
  let transform = extensions.transforms[map - MAP_SLOTS];
  return vec2f(dot(transform.u, pair), dot(transform.v, pair)) + transform.offset;
}

fn extensionTexel(map: u32, srgb: bool) -> vec4f {
  if (map == NO_MAP) {
    return vec4f(1.0);
  }
  return sampleSlot(map, extensionUv(map));
}

fn extensionFrame(map: u32) -> mat3x3f {
  var uv = shaded.uvs.xy;
  if (map != NO_MAP) {
    uv = extensionUv(map);
  } else if (NORMAL_MAP != NO_MAP) {
    uv = mapUv(NORMAL_MAP, fragmentUvs(shaded));
  }
  return tangentFrame(shaded, uv, smoothNormal, shadedSide);
}

fn usableRoughness(roughness: f32) -> f32 {
  return filteredRoughness(roughness, smoothNormal);
}

fn usableNormal(normal: vec3f, toEye: vec3f) -> vec3f {
  return normal;
}

fn instanceRows() -> mat3x4f {
  return instances[shaded.instance].rows;
}

// The extensions are mostly gloss, of which the core's short fit loses up to a fifth. These are least-squares fits to
// the lobe's integral and to Schlick's mean weight in it, good to 0.015 and 0.01 but at a grazing angle.
fn lobeAlbedo(roughness: f32, cosine: f32) -> vec2f {
  const WHOLE = mat4x4f(
    1.633, -5.029, 8.739, -4.318,
    -2.874, 22.012, -38.9, 19.1,
    4.311, -32.482, 53.665, -21.871,
    -2.164, 13.709, -21.891, 6.123,
  );
  const GRAZING_ROOT = mat4x4f(
    1.022, -1.241, 0.489, -0.3,
    -0.297, 4.941, -12.333, 8.544,
    -1.108, -6.982, 26.887, -20.184,
    0.979, 2.714, -14.856, 11.909,
  );
  let whole = clamp(dot(powersOf(cosine / (cosine + roughness * roughness)), WHOLE * powersOf(roughness)), 0.1, 1.0);
  let weight = schlickWeight(1.0 - dot(powersOf(cosine), GRAZING_ROOT * powersOf(roughness)));
  return vec2f(1.0 - weight, weight) * whole;
}

fn surfaceOf(in: DetailedFragment, side: f32, material: Material) -> Surface {
  shaded = in;
  shadedSide = side;
  smoothNormal = bareSurface(in, side).normal;
  var surface = base_surfaceOf(in, side, material);
  extendSurface(&surface, material);
  return surface;
}
