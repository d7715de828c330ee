#import "./stage.wgsl"

// Screen-space ambient occlusion (SSAO), in its ground-truth form (GTAO).
// It finds horizons in slices through the line of sight, weighted by the cosine (Jimenez et al., "Practical real-time
// strategies for accurate indirect occlusion", 2016). Each rise of a horizon counts by how near its cause is (Bavoil
// et al., "Image-space horizon-based ambient occlusion", 2008). The source is the G-buffer.

// A slice is two sweeps, one to each side.
const SWEEPS = 4;
const STEPS = 5;
// A sweep covers at most this share of the picture's height.
const WIDEST_SWEEP = 0.5;

// Twice the cosine-weighted measure of a slice, from the line of sight to the angle with this cosine.
// `lean` is the normal, along that line and across it.
fn sweptTo(cosine: f32, lean: vec2f) -> f32 {
  let sineSquared = saturate(1.0 - cosine * cosine);
  // Abramowitz and Stegun, 4.4.45.
  let x = min(abs(cosine), 1.0);
  let acute = sqrt(1.0 - x) * (1.5707288 + x * (-0.2121144 + x * (0.074261 - 0.0187293 * x)));
  return lean.x * sineSquared + lean.y * (select(acute, PI - acute, cosine < 0.0) - cosine * sqrt(sineSquared));
}

@compute @workgroup_size(8, 8)
fn occlude(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(stageResult))) {
    return;
  }
  let site = vec2i(id.xy);
  let pixel = sitePixel(site, detailJob.stride);
  let words = textureLoad(stageSource, pixel, 0).xy;
  if (words.x == 0u) {
    textureStore(stageResult, site, vec4u(0u));
    return;
  }
  let depth = bitcast<f32>(words.x);
  let fromEye = seenFromEye(pixel, words.x);
  let unpacked = unpackOctahedral(words.y);
  let normal = unpacked.xyz;
  let sight = sightThrough(fromEye);
  let sightDepth = dot(sight, frame.forward);
  let toEye = -normalize(sight);
  let across = normalize(cross(frame.up, toEye));
  let upward = cross(toEye, across);
  let last = vec2f(textureDimensions(stageSource)) - 0.5;
  let width = pixelWidthAt(depth);
  let perRadius = 1.0 / detailJob.radius;
  let right = normalize(frame.right);
  let down = -normalize(frame.up);
  // A surface must rise by more than its triangles' tilt, and than the rasteriser's rounding of their corners.
  let leastSlope = unpacked.w + 0.01;
  let leastRise = 0.15 * width;

  let rank = siteRank(site);
  let angle = (rank + 0.5) * (2.0 * PI / f32(16 * SWEEPS));
  var turn = vec2f(cos(angle), sin(angle));
  var phase = rank * (7.0 / 16.0);
  var hidden = 0.0;
  for (var sweep = 0; sweep < SWEEPS; sweep++) {
    let tangent = across * turn.x + upward * turn.y;
    let flat = tangent - sight * (dot(tangent, frame.forward) / sightDepth);
    let heading = vec2f(dot(flat, right), dot(flat, down));
    let reach = min(length(heading) * detailJob.radius / width, WIDEST_SWEEP * last.y);
    let along = normalize(heading);
    let lean = vec2f(max(dot(normal, toEye), 1e-3), dot(normal, tangent));
    var horizon = -lean.y * inverseSqrt(dot(lean, lean));
    var swept = sweptTo(horizon, lean);
    var lastNearness = 1.0;
    for (var i = 0; i < STEPS; i++) {
      let share = (f32(i) + fract(phase) + 0.03) / f32(STEPS);
      let other = vec2i(clamp(vec2f(pixel) + 0.5 + along * (1.0 + reach * share * (0.3 + 0.7 * share)), vec2f(0.0), last));
      let otherDepth = textureLoad(stageSource, other, 0).x;
      let offset = seenFromEye(other, otherDepth) - fromEye;
      let distance = sqrt(dot(offset, offset) + 1e-20);
      let nearness = select(0.0, saturate(1.0 - distance * perRadius), otherDepth != 0u);
      let rises = nearness > 0.0 && dot(offset, normal) > leastSlope * distance + leastRise;
      let cosine = dot(offset, toEye) / distance;
      let raises = rises && cosine > horizon;
      horizon = select(horizon, cosine, raises);
      let left = select(swept, sweptTo(cosine, lean), raises);
      // What lies between two samples is about as near as their mean.
      hidden += (swept - left) * min(0.5 * (nearness + max(lastNearness, nearness)), 2.0 * nearness);
      swept = left;
      lastNearness = nearness;
    }
    turn = vec2f(-turn.y, turn.x);
    phase += 0.25 + 1.0 / 64.0;
  }
  let open = 1.0 - hidden / f32(SWEEPS);
  textureStore(stageResult, site, vec4u(words.x & ~SITE_MATURITY, packOctahedral(normal, open), 0u, 0u));
}
