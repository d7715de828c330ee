// A captured reflection is a panorama that the sky's rotation does not turn.
#import "./constants.ts" as constants

const REFLECTION_HEIGHT: f32 = constants::REFLECTION_HEIGHT;

@group(0) @binding(0) var roomPicture: texture_2d<f32>;
@group(0) @binding(0) var roomSampler: sampler;

fn roomUv(direction: vec3f) -> vec2f {
  // atan2(0, 0) is undefined.
  return vec2f(0.5 + atan2(direction.x, 1e-9 - direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

fn roomAt(uv: vec2f, level: f32) -> vec3f {
  return textureSampleLevel(roomPicture, roomSampler, uv, level).rgb;
}
