// It extends the forward shader, so that a sun's shadow is as soft here as on any surface, and fog hides it alike.
#extend "../shading/forward.wgsl"
#import "./floor.wgsl"

@group(0) @binding(12) var floorOcclusion: texture_2d<f32>;

const DISPLAY_GAMMA = 2.2;

struct FloorPoint {
  @builtin(position) pixel: vec4f,
  @location(0) fromEye: vec3f,
}

@vertex
fn floorCorner(@builtin(vertex_index) index: u32) -> FloorPoint {
  let corner = select(ground.extent.xy, ground.extent.zw, vec2u(index / 2u, index % 2u) == vec2u(1u));
  let position = vec3f(corner.x, ground.middle.y, corner.y);
  return FloorPoint(frame.matrix * vec4f(position, 1.0), position - frame.eye);
}

// What multiplies all that lies behind the floor, and so the share of the background that shows too.
@fragment
fn floorShade(in: FloorPoint) -> @location(0) vec4f {
  const UP = vec3f(0.0, 1.0, 0.0);
  var surface: Surface;
  surface.position = frame.eye + in.fromEye;
  surface.normal = UP;
  surface.facet = UP;
  surface.toEye = UP;
  surface.diffuse = vec3f(1.0);
  surface.roughness = 1.0;

  let place = clamp(toOcclusionMap(surface.position.xz - ground.middle.xz), vec2f(-1.0), vec2f(1.0));
  let hidden = textureSampleLevel(floorOcclusion, skySampler, place * 0.5 + 0.5, 0.0).r;
  let sky = max(dot(skyDiffuse(UP), vec3f(1.0)), 1e-20);
  var suns = vec3f(0.0);
  for (var i = 0u; i < SUNS; i++) {
    suns += sunLight(surface, frame.suns[i]);
  }
  // The lights' own colours are left out, so that a shadow is grey unless glass has tinted it. Over a see-through
  // background it is always grey, since a tint would glow on a dark page.
  let direct = directLight(surface, in.pixel.xy);
  let tinted = direct / max(suns, vec3f(1e-20)) * dot(suns, vec3f(1.0));
  let canTint = ground.opacity == 1.0 && all(suns > vec3f(0.0));
  let lit = sky * (1.0 - hidden) + select(vec3f(dot(direct, vec3f(1.0))), tinted, canTint);
  let share = clamp(lit / (sky + dot(suns, vec3f(1.0))), vec3f(1e-6), vec3f(1.0));

  // Strength is an opacity on the screen. The page shows through a clear background after encoding, and the rest before.
  let seen = throughAir(vec3f(1.0), vec3f(0.0), in.fromEye).g * smoothstep(0.0, 0.05, -normalize(sightThrough(in.fromEye)).y);
  let darkness = saturate(ground.strength * (1.0 - pow(share, vec3f(1.0 / DISPLAY_GAMMA))));
  let passed = pow(max(1.0 - darkness * seen, vec3f(1e-6)), vec3f(mix(1.0, DISPLAY_GAMMA, ground.opacity)));
  return vec4f(passed, min(min(passed.r, passed.g), passed.b));
}
