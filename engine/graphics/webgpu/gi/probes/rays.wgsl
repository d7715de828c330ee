// Traces the frame's probe rays. The importer adds a tracer.
#import "../../device/parallel/binary-search.wgsl"
#import "../../passes/gbuffer/octahedral.wgsl"
#import "../diffuse-ray.wgsl"
#import "../../device/workgroup.ts" as workgroup

@group(2) @binding(0) var<uniform> gi: Gi;
@group(2) @binding(1) var<storage> turns: Turns;
@group(2) @binding(2) var<storage, read_write> rays: array<Ray>;

// Steps of Roberts's R2 sequence from one turn to the next, and of another such from one ray of a texel to the next.
const TURN_STEP = vec2f(0.7548777, 0.5698403);
const RAY_STEP = vec2f(0.4142136, 0.7320508);

fn traceRay(origin: vec3f, direction: vec3f, spacing: f32, ambient: f32, asks: bool, seed: vec2u) -> Ray {
  let found = traceDiffuse(origin, direction, 0.0, ambient, seed);
  let distance = select(found.distance / spacing, BOUNCE_MISS, found.distance >= BOUNCE_MISS);
  let flags = found.side | select(0u, RAY_LIT, found.isLit) | select(0u, RAY_ASKS, asks) | (found.cascade << RAY_CASCADE_BIT);
  let firstNormal = pack4x8snorm(vec4f(found.firstNormal, abs(dot(found.firstNormal, direction))));
  return Ray(found.place, distance, found.light, 0.0, brightness(found.light), firstNormal, packAlbedo(found.albedo), flags | packOctahedral(found.normal, 0.0));
}

fn searchedAt(index: u32) -> u32 {
  return turns.list[index].firstRay;
}

@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn traceProbes(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= turns.rayCount) {
    return;
  }
  let turn = &turns.list[countAtMost(id.x, turns.count) - 1u];
  let number = f32(i32(id.x - (*turn).firstRay));
  var index = 0u;
  for (var half = TEXELS / 2u; half > 0u; half >>= 1u) {
    index += select(0u, half, (*turn).ends[index + half - 1u] <= number);
  }
  let texel = dealtTexel(index);
  let within = fract(randoms(vec3u((*turn).seed, texel, 2u)).xy + TURN_STEP * f32((*turn).serial & 4095u) + RAY_STEP * number);
  let direction = mapDirection(vec2f(vec2i(i32(texel & 15u), i32(texel >> 4u))) + within);
  rays[id.x] = traceRay((*turn).position, direction, (*turn).spacing, brightness((*turn).ambient), (*turn).asks != 0u, vec2u(id.x, gi.frame));
}

// For `irradianceAt`: a turn is then a point, with its normal as `ambient`, and the rays are cosine-weighted.
@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn answer(@builtin(global_invocation_id) id: vec3u) {
  let turn = &turns.list[0];
  let normal = (*turn).ambient;
  let lift = normal * ((*turn).spacing * 0.004 + traceClearance((*turn).position + gi.toTracer));
  let origin = (*turn).position + lift;
  // A sphere's points, evenly spread on a spiral, that touches the surface.
  let height = 1.0 - (2.0 * f32(id.x) + 1.0) / f32(turns.rayCount);
  let around = 2.0 * PI * fract(f32(id.x) * 0.618034);
  let direction = normalize(normal * 1.0001 + vec3f(vec2f(cos(around), sin(around)) * sqrt(1.0 - height * height), height));
  var ray = traceRay(origin, direction, (*turn).spacing, 0.0, false, vec2u(id.x, 0u));
  if (EMITTERS) {
    let area = sampleAreas((*turn).position, normal, randoms(vec3u(id.x, 0u, 5u)));
    if (brightness(area.irradiance) > 0.0) {
      let shadow = shadowRayTo(area, origin + gi.toTracer, lift);
      ray.light += area.irradiance / PI * traceShadow(origin + gi.toTracer, shadow.xyz, shadow.w, true);
    }
  }
  rays[id.x] = ray;
}
