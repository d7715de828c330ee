// Upsamples the sites' light for a fragment, from those of the four around it that lie on its surface.
#import "../../passes/brdf.wgsl"
#import "./sites.wgsl"

@group(2) @binding(6) var<storage> resolved: array<Resolved>;

// Turn it off in a scene with no strong emitters, to leave out their code.
override AREA_LIGHT = true;

// Each is a sum until `gatheredAt` returns.
struct Gathered {
  // The sites' weight, and then 1 if there is any site, or else 0.
  known: f32,
  // What a white Lambert surface with this normal shows, and that light's flow.
  light: vec3f,
  normal: vec3f,
  flow: vec3f,
  // The share of the probes' light that is left of it.
  unhidden: f32,
  // The probes' radiance in the mirrored direction, with their share of sky.
  glossy: vec4f,
  // The light and the flow of the strong emitters.
  areaLight: vec3f,
  areaFlow: vec3f,
}

fn addSite(sum: ptr<function, Gathered>, surface: Surface, corner: vec2i, share: f32, perWidth: f32) {
  let at = clamp(corner, vec2i(0), siteCounts() - 1);
  let record = &resolved[at.y * siteCounts().x + at.x];
  let words = (*record).gathered;
  let normal = unpackOctahedral(words.y);
  let offset = unproject(siteUv(at, words.x), bitcast<f32>(words.x)) - (surface.position - frame.eye);
  let offPlane = dot(offset, surface.facet) * perWidth;
  let cosine = max(dot(normal.xyz, surface.facet), dot(normal.xyz, surface.normal));
  // What is too thin to have a site borrows the light of the one that is most like it.
  let lent = 1e-3 * (1.1 + cosine) * (1.1 + cosine) / (1.0 + offPlane * offPlane);
  let weight = select(0.0, share + 0.02, words.x != 0u) * (siteLikeness(offPlane, cosine) + lent);
  let light = unpackLight(words.z) * weight;
  sum.known += weight;
  sum.light += light;
  sum.normal += normal.xyz * weight;
  sum.flow += unpackFlow(words.w) * brightness(light);
  sum.unhidden += normal.w * weight;
  if (GLOSSY) {
    sum.glossy += vec4f(unpackLight((*record).others.x), bitcast<f32>((*record).others.y)) * weight;
  }
  if (AREA_LIGHT) {
    let area = unpackLight((*record).others.z) * weight;
    sum.areaLight += area;
    sum.areaFlow += unpackFlow((*record).others.w) * brightness(area);
  }
}

fn gatheredAt(surface: Surface, pixel: vec2f) -> Gathered {
  let place = pixel * frame.pixelSize * history.siteSpan - 0.75;
  let first = vec2i(floor(place));
  let high = fract(place);
  let low = 1.0 - high;
  let perWidth = 1.0 / siteWidthAt(dot(surface.position - frame.eye, frame.forward));
  var sum = Gathered();
  addSite(&sum, surface, first, low.x * low.y, perWidth);
  addSite(&sum, surface, first + vec2i(1, 0), high.x * low.y, perWidth);
  addSite(&sum, surface, first + vec2i(0, 1), low.x * high.y, perWidth);
  addSite(&sum, surface, first + vec2i(1, 1), high.x * high.y, perWidth);
  let share = 1.0 / max(sum.known, 1e-30);
  return Gathered(
    f32(sum.known > 1e-30),
    sum.light * share,
    sum.normal * share,
    sum.flow / max(brightness(sum.light), 1e-30),
    sum.unhidden * share,
    sum.glossy * share,
    sum.areaLight * share,
    sum.areaFlow / max(brightness(sum.areaLight), 1e-30),
  );
}

// The sites know nothing of normal maps, or of curves between them. Light grows as a surface is turned toward its
// flow, by between 1.4 times that for a small source and 2.7 times for a wide one.
fn gatheredToward(gathered: Gathered, direction: vec3f) -> vec3f {
  let aside = gathered.flow - gathered.normal * dot(gathered.flow, gathered.normal);
  return gathered.light * max(1.0 + (2.7 - 1.8 * length(aside)) * dot(aside, direction), 0.1);
}
