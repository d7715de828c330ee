// Measures the light that comes to probes straight from the strong emitters, which they do not hold. It is joined to
// the probes' rays of either tracer.
#extend "../../triangles/probe-rays.wgsl"
#import "../../../../probes/harmonics.wgsl"
#import "../../../device/workgroup.ts" as workgroup

const EMITTED_SAMPLES = 128u;

// Each probe's place, and its light from each of the six halves of the sphere.
@group(2) @binding(1) var<storage> emittedAt: array<vec4f>;
@group(2) @binding(2) var<storage, read_write> emittedSides: array<Harmonics>;

// A sample's irradiance has one cosine in it. With a second, the weights of a direction add up to 1 over the six sides.
@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn measureEmitted(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&emittedSides)) {
    return;
  }
  let position = emittedAt[id.x / 6u].xyz;
  let normal = vec3f(vec3u(id.x % 3u) == vec3u(0u, 1u, 2u)) * select(1.0, -1.0, id.x % 6u >= 3u);
  let start = position + gi.toTracer;
  let phase = randoms(vec3u(id.x, 0u, 5u));
  var sum = Harmonics();
  for (var i = 0u; i < EMITTED_SAMPLES; i++) {
    let random = fract(phase + f32(i) * vec3f(1.0 / f32(EMITTED_SAMPLES), TURN_STEP));
    let area = sampleAreas(position, normal, random);
    if (brightness(area.irradiance) > 0.0) {
      let shadow = shadowRayTo(area, start, vec3f(0.0));
      let light = area.irradiance * traceShadow(start, shadow.xyz, shadow.w, true);
      sum = addScaled(sum, projected(light, area.toLight), dot(normal, area.toLight) / (4.0 * PI * f32(EMITTED_SAMPLES)));
    }
  }
  emittedSides[id.x] = sum;
}
