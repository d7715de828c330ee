// Joins six pictures into a reflection, and blurs its levels. Each reads `roomPicture`.
#import "./room-mapping.wgsl"

const TAPS = 24;

struct Face {
  right: vec3f,
  // What its picture is multiplied by.
  gain: f32,
  up: vec3f,
  back: vec3f,
}

@group(0) @binding(0) var<uniform> face: Face;

fn roomDirection(uv: vec2f) -> vec3f {
  let turn = (uv.x - 0.5) * 2.0 * PI;
  return vec3f(sin(turn) * sin(uv.y * PI), cos(uv.y * PI), -cos(turn) * sin(uv.y * PI));
}

@fragment
fn joinFace(in: Fullscreen) -> @location(0) vec4f {
  let seen = roomDirection(in.uv) * mat3x3f(face.right, -face.up, -face.back);
  if (1.001 * seen.z < max(abs(seen.x), abs(seen.y))) {
    discard;
  }
  return vec4f(min(roomAt(0.5 + 0.5 * seen.xy / seen.z, 0.0) * face.gain, vec3f(BRIGHTEST)), 1.0);
}

// A Gaussian over the sphere, whose taps lie on a spiral and weigh alike.
@fragment
fn blurRoom(in: Fullscreen) -> @location(0) vec4f {
  let middle = roomDirection(in.uv);
  let across = normalize(cross(middle, vec3f(0.0, 1.0, 0.0)));
  let deviation = 1.5 * PI / f32(textureDimensions(roomPicture).y);
  var sum = vec3f(0.0);
  for (var i = 0; i < TAPS; i++) {
    let away = deviation * sqrt(-2.0 * log((f32(i) + 0.5) / f32(TAPS)));
    let turn = 2.39996 * f32(i);
    sum += roomAt(roomUv(normalize(middle + (across * cos(turn) + cross(middle, across) * sin(turn)) * away)), 0.0);
  }
  return vec4f(sum / f32(TAPS), 1.0);
}
