// Jarzynski and Olano's pcg3d, "Hash functions for GPU rendering", JCGT 2020. Each is from 0 to under 1.
fn randoms(seed: vec3u) -> vec3f {
  var v = seed * 1664525u + 1013904223u;
  v += v.yzx * v.zxy;
  v ^= v >> vec3u(16u);
  v += v.yzx * v.zxy;
  v ^= v >> vec3u(16u);
  v += v.yzx * v.zxy;
  return vec3f(vec3i(v >> vec3u(8u))) / 16777216.0;
}
