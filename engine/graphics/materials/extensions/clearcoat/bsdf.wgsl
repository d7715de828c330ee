// A GGX lobe with an index of 1.5, mixed over all else by Fresnel's term toward the eye, as the extension has it.
#import "../../../raster/maps/extension-wgsl.ts#clearcoat"

struct Coat {
  normal: vec3f,
  roughness: f32,
  reflects: f32,
}

var<private> coat: Coat;

// The coat as a perfect metal, which its share then scales.
fn coatOf(surface: Surface) -> Surface {
  return Surface(surface.position, coat.normal, surface.facet, surface.toEye, vec3f(0.0), vec3f(1.0), vec3f(1.0), vec2f(0.0), coat.roughness, vec3f(0.0));
}

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  let values = clearcoatValues();
  // Without a map of its own it is smooth, whatever bumps lie under it.
  var bump = vec3f(0.0, 0.0, 1.0);
  if (hasExtensionMap(CLEARCOAT_NORMAL_MAP)) {
    bump = bumpOf(extensionTexel(CLEARCOAT_NORMAL_MAP, false), values.clearcoatNormalScale);
  }
  let normal = usableNormal(normalize(extensionFrame(CLEARCOAT_NORMAL_MAP) * bump), surface.toEye);
  let fresnel = mix(0.04, 1.0, schlickWeight(abs(dot(normal, surface.toEye))));
  coat = Coat(normal, usableRoughness(values.clearcoatRoughness), values.clearcoat * fresnel);
  surface.emitted *= 1.0 - coat.reflects;
  belowLayers *= 1.0 - coat.reflects;
}

fn layered(under: vec3f, surface: Surface, toLight: vec3f) -> vec3f {
  let below = base_layered(under, surface, toLight);
  let was = onCoat;
  onCoat = true;
  let lobe = specularLobe(coatOf(surface), toLight, halfVector(surface, toLight));
  onCoat = was;
  return mix(below, vec3f(lobe * saturate(dot(coat.normal, toLight)) / PI), coat.reflects);
}
