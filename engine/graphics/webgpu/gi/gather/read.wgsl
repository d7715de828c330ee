// Upsamples the sites' light for a fragment, from those of the four around it that lie on its surface.
#import "../../../raster/shading/brdf.wgsl"
#import "./sites.wgsl"

@group(2) @binding(6) var<storage> resolved: array<Resolved>;

// Turn it off in a scene with no strong emitters, to leave out their code.
override AREA_LIGHT = true;

struct Gathered {
  // 1 if there is any site around, or else 0.
  known: f32,
  // What a white Lambert surface shows. The normal and the flow are of one site, or a corner would seem to be lit aslant.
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

struct SiteSum {
  // With the sites' weight last.
  light: vec4f,
  unhidden: f32,
  areaLight: vec3f,
  areaFlow: vec3f,
  // The site that weighs most, and its weight.
  chief: i32,
  heaviest: f32,
}

// `plane` gives how far a site is off the fragment's plane, in sites' widths, from its depth, its place across the
// picture at that depth, and 1.
fn addSite(sum: ptr<function, SiteSum>, facet: vec3f, plane: vec4f, at: vec2i, share: f32) {
  let index = at.y * siteCounts().x + at.x;
  let depth = resolved[index].depth;
  let normal = unpack4x8snorm(resolved[index].normal);
  let offPlane = depth * plane.x + dot(vec2f(at), plane.yz) * select(depth, 1.0, frame.parallel > 0.0) + plane.w;
  let cosine = dot(normal.xyz, facet);
  // What is too thin to have a site borrows the light of the one that is most like it.
  let lent = 1e-3 * (1.1 + cosine) * (1.1 + cosine) / (1.0 + offPlane * offPlane);
  let weight = select(0.0, share + 0.02, depth > 0.0) * (siteLikeness(offPlane, cosine) + lent);
  sum.light += vec4f(unpackLight(resolved[index].light), 1.0) * weight;
  sum.unhidden += normal.w * weight;
  sum.chief = select(sum.chief, index, weight > sum.heaviest);
  sum.heaviest = max(sum.heaviest, weight);
  if (AREA_LIGHT) {
    let area = unpackLight(resolved[index].areaLight) * weight;
    sum.areaLight += area;
    sum.areaFlow += unpackFlow(resolved[index].areaFlow) * brightness(area);
  }
}

fn gatheredAt(surface: Surface, pixel: vec2f) -> Gathered {
  let place = pixel * frame.pixelSize * history.siteSpan - 0.75;
  let low = clamp(vec2i(floor(place)), vec2i(0), siteCounts() - 1);
  let high = min(low + 1, siteCounts() - 1);
  let share = saturate(place - vec2f(low));
  let fromEye = surface.position - frame.eye;
  let facet = surface.facet;
  let steps = vec2f(dot(frame.right, facet), -dot(frame.up, facet)) * 2.0 / history.siteSpan;
  let first = dot(steps, 0.75 - 0.5 * history.siteSpan);
  let plane = vec4f(dot(frame.center, facet) + first * (1.0 - frame.parallel), steps, first * frame.parallel - dot(fromEye, facet)) / siteWidthAt(dot(fromEye, frame.forward));
  var sum = SiteSum();
  addSite(&sum, facet, plane, low, (1.0 - share.x) * (1.0 - share.y));
  addSite(&sum, facet, plane, vec2i(high.x, low.y), share.x * (1.0 - share.y));
  addSite(&sum, facet, plane, vec2i(low.x, high.y), (1.0 - share.x) * share.y);
  addSite(&sum, facet, plane, high, share.x * share.y);
  let scale = 1.0 / max(sum.light.w, 1e-30);
  // What only tints the light, or is a few percent of it, is not worth interpolating.
  let chief = &resolved[sum.chief];
  return Gathered(
    f32(sum.light.w > 1e-30),
    sum.light.rgb * scale,
    unpack4x8snorm((*chief).normal).xyz,
    unpackFlow((*chief).flow),
    sum.unhidden * scale,
    vec4f(unpackLight((*chief).glossy), (*chief).sky),
    sum.areaLight * scale,
    sum.areaFlow / max(brightness(sum.areaLight), 1e-30),
  );
}

// The sites know nothing of normal maps, or of curves between them. Light grows as a surface is turned toward its
// flow, by between 1.4 times that for a small source and 2.7 times for a wide one.
fn gatheredToward(gathered: Gathered, direction: vec3f) -> vec3f {
  let aside = gathered.flow - gathered.normal * dot(gathered.flow, gathered.normal);
  return gathered.light * max(1.0 + (2.7 - 1.8 * length(aside)) * dot(aside, direction), 0.1);
}
