// The unseen floor, and the two maps that lie on it.
struct Floor {
  // The middle of the casters' footprint, on the floor, and how high they reach above it.
  middle: vec3f,
  height: f32,
  // Half the size of that footprint, which the height map covers, and how far beyond it the sky's shadow reaches.
  halfSize: vec2f,
  margin: f32,
  strength: f32,
  // The least and the greatest x and z of all the shadows, the suns' included.
  extent: vec4f,
  // The alpha of the background.
  opacity: f32,
}

@group(0) @binding(11) var<uniform> ground: Floor;

// The footprint takes this share of the occlusion map's width. Beyond it the shadow is smooth, and texels grow.
const FOOTPRINT_SHARE = 0.7;

fn texelGrowth() -> vec2f {
  const REST = 1.0 - FOOTPRINT_SHARE;
  return max(ground.margin - ground.halfSize * (REST / FOOTPRINT_SHARE), vec2f(0.0)) / (REST * REST);
}

// From a place in the occlusion map, from -1 to 1, to metres from the middle.
fn fromOcclusionMap(place: vec2f) -> vec2f {
  let beyond = max(abs(place) - FOOTPRINT_SHARE, vec2f(0.0));
  return place * ground.halfSize / FOOTPRINT_SHARE + sign(place) * texelGrowth() * beyond * beyond;
}

fn toOcclusionMap(offset: vec2f) -> vec2f {
  let slope = ground.halfSize / FOOTPRINT_SHARE;
  let beyond = max(abs(offset) - ground.halfSize, vec2f(0.0)) / slope;
  let outer = 2.0 * beyond / (1.0 + sqrt(1.0 + 4.0 * beyond * texelGrowth() / slope));
  return sign(offset) * (min(abs(offset), ground.halfSize) / slope + outer);
}
