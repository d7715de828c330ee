// Its right, up and forward, as lamp-table.ts has them. They follow from the last, which keeps a lamp to 64 bytes.
fn lampAxes(forward: vec3f) -> mat3x3f {
  let sign = select(-1.0, 1.0, forward.z >= 0.0);
  let right = vec3f(1.0, 0.0, 0.0) - sign * forward.x * vec3f(forward.xy / (sign + forward.z), 1.0);
  return mat3x3f(right, cross(right, forward), forward);
}
