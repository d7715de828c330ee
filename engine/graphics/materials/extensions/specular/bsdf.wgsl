#import "../../../raster/maps/extension-wgsl.ts#specular"

fn applyExtensions(surface: ptr<function, Surface>, material: Material) {
  base_applyExtensions(surface, material);
  let values = specularValues();
  dielectricF0 = saturate(material.reflectance * values.specularColor) * values.specular;
  // The diffuse light loses the same share in each channel, so that it takes no opposite tint.
  surface.dielectric = vec2f(largest(dielectricF0), values.specular);
  surface.f0 = mix(dielectricF0, material.color, material.metalness);
  surface.f90 = vec3f(mix(values.specular, 1.0, material.metalness));
}
