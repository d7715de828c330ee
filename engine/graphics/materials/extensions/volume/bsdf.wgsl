#import "../../../raster/maps/extension-wgsl.ts#volume"

struct Volume {
  // In metres.
  thickness: f32,
  // Of Beer's law, for each metre.
  absorption: vec3f,
}

var<private> volume: Volume;

// The material's thickness is in its mesh's space, and runs along the normal.
fn volumeAt(normal: vec3f) -> Volume {
  let values = volumeValues();
  let scale = length((instanceRows() * normal).xyz / max(values.meshScale, vec3f(1e-12)));
  let absorption = -log(clamp(values.attenuationColor, vec3f(1e-6), vec3f(1.0))) * values.inverseAttenuationDistance;
  return Volume(values.thickness * scale, absorption);
}
