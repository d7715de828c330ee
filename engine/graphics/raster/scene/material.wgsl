// `struct Material` has a member for each number and colour of engine/graphics/materials/properties.ts, and `flags`,
// whose bits are named such as MATERIAL_UNLIT and MATERIAL_DOUBLE_SIDED.
#import "./material-wgsl.ts#record"

// Schlick's weight, averaged over the light that falls on a surface.
const MEAN_GRAZING = 1.0 / 21.0;

fn isUnlit(material: Material) -> bool {
  return (material.flags & MATERIAL_UNLIT) != 0u;
}

fn isDoubleSided(material: Material) -> bool {
  return (material.flags & MATERIAL_DOUBLE_SIDED) != 0u;
}

// The normal in tangent space, from a texel of a normal map.
fn bumpOf(texel: vec4f, scale: f32) -> vec3f {
  let signed = texel.xyz * 2.0 - 1.0;
  return vec3f(signed.xy * scale, max(signed.z, 1e-3));
}

// The share of light that a non-metal's specular lobe reflects. `grazing` is Schlick's weight, which roughness lowers.
fn glossShare(material: Material, grazing: f32) -> f32 {
  return saturate(material.specular * mix(material.reflectance, 1.0, grazing * saturate(1.0 - material.roughness)));
}

// That share over all the light that falls on it. A rough lobe loses some to masking, by a fit to `lobeAlbedo`.
fn meanGloss(material: Material) -> f32 {
  return glossShare(material, MEAN_GRAZING) / (1.0 + 1.45 * material.roughness * material.roughness * material.roughness);
}
