#import "../../passes/brdf.wgsl"
#import "./sites.wgsl"

@group(2) @binding(8) var detailSites: texture_2d<u32>;
@group(2) @binding(9) var<uniform> detailJob: DetailJob;

// Turn it off in a scene with no strong emitters, to leave out their code.
override AREA_LIGHT = true;

struct Detail {
  // The share of the cosine-weighted hemisphere that nothing near hides.
  open: f32,
  // From strong emitters, with their shadows.
  irradiance: vec3f,
  toLight: vec3f,
  // About the half angle, in radians, of a disc that is as wide as they are.
  spread: f32,
}

struct DetailSum {
  // Openness, and its weight.
  open: vec2f,
  // With its weight last.
  light: vec4f,
  flow: vec3f,
  normal: vec3f,
}

fn addDetailSite(sum: ptr<function, DetailSum>, surface: Surface, at: vec2i, share: f32, perWidth: f32) {
  let site = clamp(at, vec2i(0), vec2i(textureDimensions(detailSites)) - 1);
  let words = textureLoad(detailSites, site, 0);
  let unpacked = unpackOctahedral(words.y);
  let offset = seenFromEye(sitePixel(site, detailJob.stride), words.x) - (surface.position - frame.eye);
  let offPlane = dot(offset, surface.facet) * perWidth;
  let cosine = max(dot(unpacked.xyz, surface.facet), dot(unpacked.xyz, surface.normal));
  let present = select(0.0, 1.0, words.x != 0u);
  let weight = (share + 0.01) * siteLikeness(offPlane, cosine) * present;
  sum.open += vec2f(unpacked.w, 1.0) * weight;
  if (AREA_LIGHT) {
    // What is seen through, or too thin to have a site, borrows the light of the nearest that has.
    let lent = weight + present * 1e-4 * (share + 0.01) * (1.1 + cosine) / (1.0 + abs(offPlane));
    let light = unpackLight(words.z) * lent;
    sum.light += vec4f(light, lent);
    sum.flow += unpackSiteFlow(words.w) * siteBrightness(light);
    sum.normal += unpacked.xyz * lent;
  }
}

// A cosine, clamped as softly as the light is wide.
fn softCosine(cosine: f32, scatter: f32) -> f32 {
  return cosine + sqrt(cosine * cosine + 0.5 * scatter + 0.01);
}

fn detailAt(surface: Surface, pixel: vec2f) -> Detail {
  let place = siteAt(pixel, detailJob.stride);
  let first = vec2i(floor(place));
  let high = fract(place);
  let low = 1.0 - high;
  let perWidth = 1.0 / (detailJob.stride * pixelWidthAt(dot(surface.position - frame.eye, frame.forward)));
  var sum = DetailSum(vec2f(1e-5), vec4f(0.0, 0.0, 0.0, 1e-20), vec3f(0.0), vec3f(0.0));
  addDetailSite(&sum, surface, first, low.x * low.y, perWidth);
  addDetailSite(&sum, surface, first + vec2i(1, 0), high.x * low.y, perWidth);
  addDetailSite(&sum, surface, first + vec2i(0, 1), low.x * high.y, perWidth);
  addDetailSite(&sum, surface, first + vec2i(1, 1), high.x * high.y, perWidth);
  let open = sum.open.x / sum.open.y;
  if (!AREA_LIGHT) {
    return Detail(open, vec3f(0.0), surface.normal, 0.0);
  }

  let flow = sum.flow / max(siteBrightness(sum.light.rgb), 1e-30);
  let toLight = normalize(flow + 1e-5 * surface.normal);
  let scatter = saturate(1.0 - dot(flow, flow));
  // The sites know nothing of normal maps, or of curves between them.
  let turned = softCosine(dot(surface.normal, toLight), scatter) / softCosine(dot(sum.normal, toLight) / sum.light.w, scatter);
  return Detail(open, sum.light.rgb * (min(turned, 3.0) / sum.light.w), toLight, sqrt(2.0 * scatter));
}
