// What every other shader of this back end is laid over: the plain forward pass, solid casters and plain tone mapping.
#import "../raster/shading/forward-plain.wgsl"
#import "../raster/lights/solid-caster.wgsl"
#import "../raster/output/tone-mapping.wgsl"
#import "../raster/scene/material-wgsl.ts#texelLoader"
#import "./constants.ts" as constants

const RECORD_ROW = constants::RECORD_ROW;

// Extensions of materials ask this, with or without sky.wgsl.
override PANORAMA = false;

// WebGL2 has no storage buffers, so records lie in textures, four words to a texel.
@group(0) @binding(0) var instanceRecords: texture_2d<u32>;

fn recordAt(records: texture_2d<u32>, at: u32) -> vec4u {
  return textureLoad(records, vec2u(at % RECORD_ROW, at / RECORD_ROW), 0);
}

fn instanceTexel(index: u32, texel: u32) -> vec4u {
  return recordAt(instanceRecords, index * INSTANCE_TEXELS + texel);
}

fn rowsOf(index: u32) -> mat3x4f {
  return mat3x4f(bitcast<vec4f>(instanceTexel(index, 0u)), bitcast<vec4f>(instanceTexel(index, 1u)), bitcast<vec4f>(instanceTexel(index, 2u)));
}

// A few GPUs cannot multisample half floats, and alpha then covers nothing.
override HAS_SAMPLES = true;

fn shade(in: DetailedFragment, front: bool) -> vec4f {
  let shaded = base_shade(in, front);
  if (!HAS_SAMPLES) {
    if (ALPHA_MODE != OPAQUE && !BLENDS && shaded.a < 0.5) {
      discard;
    }
  }
  return shaded;
}

// WebGL2 can name the level of such a texture only by its gradients, which is slower, and it has no other level anyway.
fn shadowTap(map: texture_depth_2d_array, layer: i32, x: f32, y: f32, depth: f32, rise: f32) -> f32 {
  return textureSampleCompare(map, shadowSampler, vec2f(x, y), layer, depth + max(rise, 0.0));
}
