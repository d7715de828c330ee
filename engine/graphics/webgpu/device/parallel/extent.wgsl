struct Extent {
  // The workgroups, laid out for an indirect dispatch.
  workgroups: vec3u,
  count: u32,
  // For a radix sort: the workgroups times the values of a digit.
  bins: u32,
}
