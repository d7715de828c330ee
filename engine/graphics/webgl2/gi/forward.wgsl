// Bounced light in place of the open sky's.
#import "./probes.wgsl"

// Between these a reflection goes from the probes' radiance to the diffuse light.
const GLOSSY_ROUGHNESS = vec2f(0.3, 0.65);

// What a lobe has of the room, given what the probes say. reflection.wgsl replaces this.
fn roomReflection(surface: Surface, mirrored: vec3f, blurred: vec3f) -> vec3f {
  return blurred;
}

fn ambientLight(surface: Surface, albedo: vec2f, pixel: vec2f, open: f32, emitted: vec3f) -> vec3f {
  let mirrored = reflectionDirection(surface);
  let rough = smoothstep(GLOSSY_ROUGHNESS.x, GLOSSY_ROUGHNESS.y, surface.roughness);
  let around = surroundingsOf(surface, mirrored, rough < 1.0);
  // Whatever an occlusion map says hides the light is taken to be of the same stuff, and to bounce it back and forth.
  let hidden = 1.0 - open;
  let diffuse = min((around.diffuse * open + emitted * hidden) / max(1.0 - surface.diffuse * hidden, vec3f(1e-4)), around.diffuse);
  var reflection = around.diffuse;
  if (rough < 1.0) {
    // Where the probes see only sky, it is known more sharply than they hold it.
    let room = roomReflection(surface, mirrored, around.glossy.rgb);
    reflection = mix(mix(room, skyReflection(mirrored, surface.roughness), smoothstep(0.5, 1.0, around.glossy.a)), reflection, rough);
  }
  return environmentLight(surface, albedo, diffuse, reflection * open) * probes.intensity;
}
