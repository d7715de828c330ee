// The path tracer's side of layers.wgsl.
#extend "./path.wgsl"
#import "../../materials/extensions/layers.wgsl"
#import "../../raster/maps/map-slots.ts" as slots

const NO_MAP: u32 = slots::NO_MAP;

// For each instance, where its record starts. Then the records, of extension-records.ts.
@group(0) @binding(10) var<storage> extensionRecords: array<u32>;

var<private> currentHit: Hit;
var<private> hitMaterial: Material;
// A shadow ray is cast while a point is being shaded, so it must leave what the extensions have noted of that.
var<private> onShadowRay: bool;

fn meetHit(hit: Hit) {
  currentHit = hit;
}

fn recordWord(at: u32) -> u32 {
  return extensionRecords[extensionRecords[currentHit.instance] + at];
}

fn extensionWord(at: u32) -> f32 {
  return bitcast<f32>(recordWord(at));
}

// A map's override is the word of a record that has its slot or 0. A map that the scene lacks costs no code.
fn hasExtensionMap(map: u32) -> bool {
  return map != NO_MAP && recordWord(map) != 0u;
}

fn extensionTexel(map: u32, srgb: bool) -> vec4f {
  if (!hasExtensionMap(map)) {
    return vec4f(1.0);
  }
  if (srgb) {
    return tracedTexel(tracedColors, recordWord(map), spotAt(currentHit));
  }
  return tracedTexel(tracedData, recordWord(map), spotAt(currentHit));
}

fn extensionFrame(map: u32) -> mat3x3f {
  let spot = spotAt(currentHit);
  let corners = worldTriangle(currentHit.instance, currentHit.triangle);
  let record = tracedMap(spot.instance, select(TRACED_NORMAL_MAP, recordWord(map), hasExtensionMap(map)));
  let details = tracedInstances[spot.instance].details;
  var edges = mat2x2f();
  if (record != 0u) {
    edges = uvEdges(record, spot);
  } else if (details != 0u) {
    let at = details + TRACED_DETAIL_WORDS * spot.vertices;
    edges = mat2x2f(tracedPair(at.y) - tracedPair(at.x), tracedPair(at.z) - tracedPair(at.x));
  }
  return tracedTangentFrame(spot, corners, smoothNormalAt(spot, corners), edges) * select(-1.0, 1.0, currentHit.front);
}

fn usableRoughness(roughness: f32) -> f32 {
  return clamp(roughness, LEAST_ROUGHNESS, 1.0);
}

fn usableNormal(normal: vec3f, toEye: vec3f) -> vec3f {
  return facingEye(normal, toEye);
}

fn instanceRows() -> mat3x4f {
  return tracedInstances[currentHit.instance].rows;
}

fn interactionAt(ray: Ray, hit: Hit, fromCamera: bool) -> Interaction {
  meetHit(hit);
  return base_interactionAt(ray, hit, fromCamera);
}

fn applyMaterial(surface: ptr<function, Surface>, material: Material) {
  base_applyMaterial(surface, material);
  if (!onShadowRay) {
    hitMaterial = material;
    extendSurface(surface, material);
  }
}

fn shadowTransmittance(whole: Ray) -> vec3f {
  let noted = belowLayers;
  belowLayers = 1.0;
  onShadowRay = true;
  let passed = base_shadowTransmittance(whole);
  onShadowRay = false;
  belowLayers = noted;
  return passed;
}

fn conservingBrdf(surface: Surface, albedo: vec2f, toLight: vec3f) -> vec3f {
  return layered(base_conservingBrdf(surface, albedo, toLight), surface, toLight);
}
