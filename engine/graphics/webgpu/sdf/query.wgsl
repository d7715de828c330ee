// The distance field of an <sdf-proxy>. Bind its `bindGroupEntries` as group 1. Lengths are in metres.

struct SdfSample {
  // To the nearest surface; negative inside a closed solid.
  distance: f32,
  // The unit direction in which the distance grows.
  normal: vec3f,
  inGrid: bool,
}

struct SdfGrid {
  // The low corner, and what rounding it to 32 bits left off.
  origin: vec3f,
  voxelSize: f32,
  originRest: vec3f,
  spacing: f32,
  size: vec3f,
  // Samples along each axis; 0 while the scene is empty.
  counts: vec3u,
}

@group(1) @binding(0) var<uniform> sdfGrid: SdfGrid;
@group(1) @binding(1) var<storage> sdfSamples: array<vec2u>;

// The point is in world space.
fn sdfSample(point: vec3f) -> SdfSample {
  return sdfSampleLocal(point - sdfGrid.origin - sdfGrid.originRest);
}

fn sdfDistance(point: vec3f) -> f32 {
  return sdfSample(point).distance;
}

// For a point less `gridParams.origin`, which keeps its precision far from the world's origin.
fn sdfSampleLocal(offset: vec3f) -> SdfSample {
  if (sdfGrid.counts.x == 0u) {
    return SdfSample(1e30, vec3f(0.0, 1.0, 0.0), false);
  }
  let held = clamp(offset, vec3f(0.0), sdfGrid.size);
  let place = held / sdfGrid.spacing;
  let cell = min(vec3u(place), sdfGrid.counts - 2u);
  let within = place - vec3f(cell);

  var sum = vec4f(0.0);
  var clearance = 0.0;
  var heaviest = vec4f(0.0, 1.0, 0.0, 0.0);
  for (var i = 0u; i < 8u; i++) {
    let corner = vec3u(i, i >> 1u, i >> 2u) & vec3u(1u);
    let at = cell + corner;
    let packed = sdfSamples[at.x + sdfGrid.counts.x * (at.y + sdfGrid.counts.y * at.z)];
    let shares = select(1.0 - within, within, corner == vec3u(1u));
    let weight = shares.x * shares.y * shares.z;
    let estimate = sdfEstimate(packed, within - vec3f(corner));
    sum += weight * estimate;
    clearance += weight * bitcast<f32>(packed.x);
    heaviest = select(heaviest, vec4f(estimate.xyz, weight), weight > heaviest.w);
  }
  // In clutter a sample's own surface may not be the nearest one to the point.
  let most = max(clearance, 2.0 * clearance - 1.5);
  let metres = clamp(sum.w, -most, most) * sdfGrid.spacing;
  // Midway between two surfaces the directions cancel.
  let normal = normalize(select(heaviest.xyz, sum.xyz, dot(sum.xyz, sum.xyz) > 1e-4));

  let beyond = offset - held;
  let gap = length(beyond);
  if (gap <= 1e-4 * sdfGrid.spacing) {
    return SdfSample(metres, normal, true);
  }
  if (metres < 0.0) {
    return SdfSample(metres + gap, beyond / gap, false);
  }
  let fromSurface = beyond + metres * sum.xyz;
  let span = length(fromSurface);
  let away = select(normal, fromSurface / max(span, 1e-20), span > 1e-4 * sdfGrid.spacing);
  return SdfSample(max(span, length(vec2f(gap, metres))), away, false);
}

// The gradient and the signed distance at `shift` from one sample, in spacings. A sample knows the plane of its nearest
// surface, and of a second behind that or opposite it, so that a thin wall is exact wherever it lies between samples.
fn sdfEstimate(packed: vec2u, shift: vec3f) -> vec4f {
  let folded = vec2f(vec2u(packed.y, packed.y >> 10u) & vec2u(1023u)) / 511.0 - 1.0;
  let z = 1.0 - abs(folded.x) - abs(folded.y);
  let away = normalize(vec3f(folded - select(vec2f(-1.0), vec2f(1.0), folded >= vec2f(0.0)) * max(-z, 0.0), z));
  let first = bitcast<f32>(packed.x) + dot(away, shift);
  let apart = (f32((packed.y >> 20u) & 511u) - 256.0) / 64.0;
  let second = first + apart;
  let layer = select(u32(first < 0.0), 2u, (second < 0.0) == (apart > 0.0));
  let side = 1.0 - 2.0 * f32((packed.y >> (29u + layer)) & 1u);
  let height = select(second, first, abs(first) <= abs(second));
  return side * vec4f(select(-away, away, height >= 0.0), abs(height));
}
