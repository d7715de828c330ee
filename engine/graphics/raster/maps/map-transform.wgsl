// A map's texture transform.
struct MapTransform {
  // The weights of a pair of sets of texture coordinates in its u and in its v.
  u: vec4f,
  v: vec4f,
  offset: vec2f,
}
