struct Extent {
  // As an indirect dispatch reads them.
  workgroups: vec3u,
  count: u32,
  // For a radix sort: the workgroups times the values of a digit.
  bins: u32,
}
