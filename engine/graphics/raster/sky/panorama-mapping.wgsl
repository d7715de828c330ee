// The top row is straight up, and the middle column is -Z. The file that imports this declares `panoramaTurn`, the
// panorama's rotation about Y in turns.
fn panoramaUv(direction: vec3f) -> vec2f {
  // atan2(0, 0) is undefined.
  let u = fract(0.5 + panoramaTurn() + atan2(direction.x, 1e-9 - direction.z) / 6.2831853);
  return vec2f(u, acos(clamp(direction.y, -1.0, 1.0)) / 3.14159265);
}

fn panoramaDirection(uv: vec2f) -> vec3f {
  let turn = (uv.x - 0.5 - panoramaTurn()) * 6.2831853;
  let fromUp = uv.y * 3.14159265;
  return vec3f(sin(turn) * sin(fromUp), cos(fromUp), -cos(turn) * sin(fromUp));
}
