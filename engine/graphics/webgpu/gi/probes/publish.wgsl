// Writes the tiles of light of the frame's probes, and of their mean, a texel to a thread.
#import "./bindings.wgsl"
#import "../../../probes/harmonics.wgsl"
#import "../../device/workgroup.ts" as workgroup

const TILE_TEXELS = u32(LIGHT_TILE * LIGHT_TILE);
// How many of a frame's turns the mean of the probes is taken from.
const MEAN_SAMPLES = 16u;

fn storeTiles(slot: u32, at: vec2i, diffuse: vec3f, glossy: vec3f, level: f32) {
  let exponent = clamp(ceil(log2(max(level, 1e-30))), 1.0 - EXPONENT_BIAS, EXPONENT_BIAS);
  let scale = exp2(-exponent);
  textureStore(lightAtlas, lightTileCorner(slot, DIFFUSE_TILE) + at, vec4f(min(diffuse * scale, vec3f(6e4)), exponent + EXPONENT_BIAS));
  textureStore(lightAtlas, lightTileCorner(slot, GLOSSY_TILE) + at, vec4f(min(glossy * scale, vec3f(6e4)), exponent + EXPONENT_BIAS));
}

fn radianceAround(slot: u32, corner: vec2i) -> vec3f {
  let slow = &texels[slot].slow;
  let around = texelsAround(corner);
  return 0.25 * (unpackLight((*slow)[around.x]) + unpackLight((*slow)[around.y]) + unpackLight((*slow)[around.z]) + unpackLight((*slow)[around.w]));
}

// What lights a surface whose own probes have not been traced yet: indoors, the sky would be a flash.
fn publishMean(index: u32, at: vec2i, lobe: Basis) {
  let kept = &overall.means[index];
  let isFirst = (*kept).known == 0u || overall.restartAt == gi.frame;
  let samples = min(MEAN_SAMPLES, turns.count);
  var sum = vec4f(0.0);
  var count = 0.0;
  for (var i = 0u; i < samples; i++) {
    let turn = &turns.list[i * turns.count / samples];
    if ((*turn).accepted != 0u && ((*turn).asks != 0u || isFirst)) {
      let probe = &probes[(*turn).slot];
      sum += vec4f(lobeLight((*probe).harmonics, lobe), brightness((*probe).mean));
      count += 1.0;
    }
  }
  if (count > 0.0) {
    let mean = mix((*kept).light, sum / count, select(0.5 * count / f32(MEAN_SAMPLES), 1.0, isFirst));
    *kept = MeanTexel(mean, 1u);
    storeTiles(NO_SLOT, at, mean.rgb, mean.rgb, mean.a);
  }
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn publish(@builtin(global_invocation_id) id: vec3u) {
  let index = id.x / TILE_TEXELS;
  let texel = id.x % TILE_TEXELS;
  let at = vec2i(i32(texel) % LIGHT_TILE, i32(texel) / LIGHT_TILE);
  let place = vec2f(at) * (f32(ROWS) / f32(LIGHT_TILE - 1));
  let lobe = cosineLobe(mapDirection(place));
  if (index == turns.count) {
    publishMean(texel, at, lobe);
  } else if (index < turns.count && turns.list[index].accepted != 0u) {
    let slot = turns.list[index].slot;
    storeTiles(slot, at, lobeLight(probes[slot].harmonics, lobe), radianceAround(slot, vec2i(place)), brightness(probes[slot].mean));
  }
}
