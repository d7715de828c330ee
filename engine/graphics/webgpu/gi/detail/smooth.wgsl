#import "./stage.wgsl"

// Averages four sites' width of a row or a column. The two passes take in each rank equally, which leaves no pattern.

override VERTICAL = false;
override AREA_LIGHT = true;

struct Smoothing {
  site: vec2i,
  fromEye: vec3f,
  // Its normal over a site's width.
  plane: vec3f,
  normal: vec3f,
  open: vec2f,
  light: vec4f,
  flow: vec3f,
}

fn add(sum: ptr<function, Smoothing>, words: vec4u, open: f32, weights: vec2f) {
  sum.open += vec2f(open, 1.0) * weights.x;
  if (AREA_LIGHT) {
    let light = unpackLight(words.z) * weights.y;
    sum.light += vec4f(light, weights.y);
    sum.flow += unpackSiteFlow(words.w) * siteBrightness(light);
  }
}

// Returns how like the middle the site is.
fn addNeighbour(sum: ptr<function, Smoothing>, steps: i32, weights: vec2f) -> f32 {
  let wanted = sum.site + select(vec2i(steps, 0), vec2i(0, steps), VERTICAL);
  let site = clamp(wanted, vec2i(0), vec2i(textureDimensions(stageSource)) - 1);
  let words = textureLoad(stageSource, site, 0);
  let unpacked = unpackOctahedral(words.y);
  let offset = seenFromEye(sitePixel(site, detailJob.stride), words.x) - sum.fromEye;
  let alike = siteLikeness(dot(offset, sum.plane), dot(unpacked.xyz, sum.normal));
  let likeness = select(0.0, alike, words.x != 0u && all(site == wanted));
  add(sum, words, unpacked.w, weights * likeness);
  return likeness;
}

@compute @workgroup_size(8, 8)
fn smoothen(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(stageResult))) {
    return;
  }
  let site = vec2i(id.xy);
  let words = textureLoad(stageSource, site, 0);
  if (words.x == 0u) {
    textureStore(stageResult, site, words);
    return;
  }
  let unpacked = unpackOctahedral(words.y);
  var sum: Smoothing;
  sum.site = site;
  sum.fromEye = seenFromEye(sitePixel(site, detailJob.stride), words.x);
  sum.normal = unpacked.xyz;
  sum.plane = unpacked.xyz / (detailJob.stride * pixelWidthAt(bitcast<f32>(words.x)));
  add(&sum, words, unpacked.w, vec2f(1.0));

  // Light that has converged needs less, and its shadows sharpen.
  let maturity = f32(words.x & SITE_MATURITY) / f32(SITE_MATURITY);
  let near = vec2f(1.0, 1.0 - 0.4 * maturity);
  let far = vec2f(0.5, 0.5 - 0.4 * maturity);
  // The far site counts only by way of the near one, so that nothing passes a thin wall.
  let before = addNeighbour(&sum, -1, near);
  addNeighbour(&sum, -2, far * before);
  let after = addNeighbour(&sum, 1, near);
  addNeighbour(&sum, 2, far * after);

  var result = vec4u(words.x, packOctahedral(unpacked.xyz, sum.open.x / sum.open.y), 0u, 0u);
  if (AREA_LIGHT) {
    result.z = packLight(sum.light.rgb / sum.light.w, 0.5);
    result.w = packSiteFlow(sum.flow / max(siteBrightness(sum.light.rgb), 1e-30));
  }
  textureStore(stageResult, site, result);
}
