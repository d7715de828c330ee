// The rasteriser's side of layers.wgsl. extended-material.ts declares `extendedSlot`, with the material's own textures.
#extend "../shading/textured.wgsl"
#import "../../materials/extensions/layers.wgsl"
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
  return rowsOf(shaded.instance);
}

fn bareSurface(in: DetailedFragment, side: f32) -> Surface {
  let surface = base_bareSurface(in, side);
  shaded = in;
  shadedSide = side;
  smoothNormal = surface.normal;
  return surface;
}

fn surfaceOf(in: DetailedFragment, side: f32, material: Material) -> Surface {
  var surface = base_surfaceOf(in, side, material);
  extendSurface(&surface, material);
  return surface;
}
