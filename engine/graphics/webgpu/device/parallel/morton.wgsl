// Interleaves the lowest 10 bits of each coordinate, x lowest, so that cells that are near mostly sort near.
fn mortonCode(cell: vec3u) -> u32 {
  var bits = cell & vec3u(0x3ffu);
  bits = (bits | (bits << vec3u(16u))) & vec3u(0x030000ffu);
  bits = (bits | (bits << vec3u(8u))) & vec3u(0x0300f00fu);
  bits = (bits | (bits << vec3u(4u))) & vec3u(0x030c30c3u);
  bits = (bits | (bits << vec3u(2u))) & vec3u(0x09249249u);
  return bits.x | (bits.y << 1u) | (bits.z << 2u);
}

fn mortonCell(code: u32) -> vec3u {
  var bits = (vec3u(code) >> vec3u(0u, 1u, 2u)) & vec3u(0x09249249u);
  bits = (bits | (bits >> vec3u(2u))) & vec3u(0x030c30c3u);
  bits = (bits | (bits >> vec3u(4u))) & vec3u(0x0300f00fu);
  bits = (bits | (bits >> vec3u(8u))) & vec3u(0x030000ffu);
  return (bits | (bits >> vec3u(16u))) & vec3u(0x3ffu);
}
