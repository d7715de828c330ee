#import "./gather.wgsl"
#import "./order.wgsl"
#import "./sampler.wgsl"
#import "../device/workgroup.ts" as workgroup

// A layer for each channel, and one for the share of the sky that the camera sees.
@group(0) @binding(3) var means: texture_storage_2d_array<r32float, read_write>;

// Only a path among surfaces that lose next to nothing gets this far.
const MOST_HITS = 512u;
// A path that carries less than this share of the light is ended by chance, and otherwise made to carry this much.
const ROULETTE_WEIGHT = 0.2;

struct Path {
  ray: Ray,
  weight: vec3f,
  light: vec3f,
  skySeen: f32,
  hits: u32,
  // Where it last bounced, and the density with which its direction was drawn there: 0 if it has not yet.
  bouncedAt: vec3f,
  density: f32,
}

fn startPath(pixel: vec2u) -> Path {
  let uv = (vec2f(pixel) + nextPair()) * frame.pixelSize;
  let sight = sightLine(uv);
  let ray = newRay(frame.eye + unproject(uv, job.near), normalize(sight), (job.far - job.near) * length(sight), TRACE_FACING);
  return Path(ray, vec3f(1.0), vec3f(0.0), 0.0, 0u, frame.eye, 0.0);
}

// The share that counts of what a path runs into, given the density with which `gather` would have drawn it.
fn foundShare(path: ptr<function, Path>, gatherDensity: f32) -> f32 {
  return select(1.0, shareOf(path.density, gatherDensity), path.density > 0.0);
}

// Takes it to its next hit. Returns whether it goes on.
fn advance(path: ptr<function, Path>) -> bool {
  let ray = path.ray;
  let hit = nextHit(ray);
  if (hit.instance == NO_INSTANCE) {
    var sky = skyRadiance(ray.direction, 0.0);
    if (PANORAMA) {
      sky *= foundShare(path, skyDensity(ray.direction));
    }
    path.light += path.weight * sky;
    path.skySeen = select(0.0, total(path.weight) / 3.0, path.density == 0.0);
    return false;
  }
  path.hits++;
  let contact = contactAt(ray, hit, path.density == 0.0);
  let surface = contact.surface;
  var emitted = contact.emitted;
  if (EMITTERS && !contact.unlit) {
    let cosine = dot(surface.facet, surface.toEye);
    emitted *= foundShare(path, emitterDensity(hit.instance, distance(surface.position, path.bouncedAt), cosine));
  }
  path.light += path.weight * emitted;

  let choices = nextPair();
  var pick = choices.y;
  let gloss = glossChance(surface, contact.albedo);
  let reflects = select(contact.present, 0.0, contact.unlit || (gloss == 0.0 && total(surface.diffuse) == 0.0));
  if (total(contact.passed) > 0.0) {
    // Glass reflects little, but what it reflects is often bright.
    let passing = select(clamp(total(contact.passed) / 3.0, 0.1, 0.8), 1.0, reflects == 0.0);
    if (pick < passing) {
      path.weight *= contact.passed / passing;
      path.ray = beyond(ray, hit, contact);
      return true;
    }
    path.weight /= 1.0 - passing;
    pick = (pick - passing) / (1.0 - passing);
  }
  if (reflects == 0.0) {
    return false;
  }
  path.weight *= reflects;

  let start = surface.position + surface.facet * contact.margin;
  var random = vec2f(0.0);
  if (EMITTERS || PANORAMA) {
    random = nextPair();
  }
  path.light += path.weight * gather(contact, gloss, start, pick, random);

  let direction = scatter(surface, gloss, nextPair());
  path.density = max(scatterDensity(surface, gloss, direction), 1e-20);
  path.weight *= scattered(surface, contact.albedo, direction) / path.density;
  path.ray = newRay(start, direction, ENDLESS, TRACE_GI);
  path.bouncedAt = start;
  let survival = min(max(max(path.weight.r, path.weight.g), path.weight.b) / ROULETTE_WEIGHT, 1.0);
  path.weight /= max(survival, 1e-20);
  return choices.x < survival && dot(direction, surface.facet) > 0.0;
}

// `sum` is of the job's samples.
fn accumulate(pixel: vec2u, sum: vec4f) {
  let count = f32(job.firstSample + job.samples);
  for (var channel = 0u; channel < 4u; channel++) {
    let mean = select(textureLoad(means, pixel, channel).r, 0.0, job.firstSample == 0u);
    textureStore(means, pixel, channel, vec4f(mean + (sum[channel] - mean * f32(job.samples)) / count));
  }
}

// By its bits, since a compiler may assume that there is no NaN.
fn finite(light: vec3f) -> vec3f {
  let bits = bitcast<vec3u>(light);
  return select(vec3f(0.0), bitcast<vec3f>(min(bits, vec3u(bitcast<u32>(1e30f)))), bits <= vec3u(0x7f800000u));
}

// One loop runs all of an invocation's paths, so that it starts the next while its neighbours go on with theirs.
@compute @workgroup_size(workgroup::WORKGROUP_SIZE)
fn tracePaths(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) workgroups: vec3u) {
  let size = textureDimensions(means);
  let columns = (size.x + TILE - 1u) / TILE;
  let invocation = id.y * workgroups.x * workgroup::WORKGROUP_SIZE + id.x;
  let tile = invocation / job.lanes;
  let corner = vec2u(tile % columns, tile / columns) * TILE;
  var turn = invocation % job.lanes;
  var sample = 0u;
  var pixel = corner;
  var sum = vec4f(0.0);
  var path: Path;
  var alive = false;
  while (turn < job.turns) {
    if (!alive) {
      pixel = corner + pixelOfTurn(job.firstTurn + turn);
      if (any(pixel >= size)) {
        turn += job.lanes;
        continue;
      }
      startSequence(pixel, job.firstSample + sample);
      path = startPath(pixel);
    }
    alive = advance(&path) && path.hits < MOST_HITS;
    if (!alive) {
      sum += vec4f(finite(path.light), path.skySeen);
      sample++;
      if (sample == job.samples) {
        accumulate(pixel, sum);
        sum = vec4f(0.0);
        sample = 0u;
        turn += job.lanes;
      }
    }
  }
}
