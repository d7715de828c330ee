#import "./next-event.wgsl"
#import "./order.wgsl"
#import "./sampler.wgsl"
#import "../device/workgroup.ts" as workgroup

// A layer for each channel, and one for the share of the sky that the camera sees.
@group(0) @binding(3) var means: texture_storage_2d_array<r32float, read_write>;

// Only a path among surfaces that lose next to nothing gets this far.
const MOST_HITS = 512u;
// Russian roulette may end a path whose throughput is under this. One that survives is scaled up to it.
const ROULETTE_THROUGHPUT = 0.2;

struct Path {
  ray: Ray,
  throughput: vec3f,
  light: vec3f,
  skySeen: f32,
  hits: u32,
  // Where it last bounced, and the PDF with which its direction was drawn there: 0 if it has not yet.
  bouncedAt: vec3f,
  pdf: f32,
}

fn startPath(pixel: vec2u) -> Path {
  let uv = (vec2f(pixel) + nextPair()) * frame.pixelSize;
  let sight = sightLine(uv);
  let ray = newRay(frame.eye + unproject(uv, job.near), normalize(sight), (job.far - job.near) * length(sight), TRACE_FACING);
  return Path(ray, vec3f(1.0), vec3f(0.0), 0.0, 0u, frame.eye, 0.0);
}

// The MIS weight of the light that a path runs into, given the PDF with which `nextEventEstimate` would have drawn it.
fn hitMisWeight(path: ptr<function, Path>, lightPdf: f32) -> f32 {
  return select(1.0, powerHeuristic(path.pdf, lightPdf), path.pdf > 0.0);
}

// Takes it to its next hit. Returns whether it goes on.
fn advance(path: ptr<function, Path>) -> bool {
  let ray = path.ray;
  let hit = nextHit(ray);
  if (hit.instance == NO_INSTANCE) {
    var sky = skyRadiance(ray.direction, 0.0);
    if (PANORAMA) {
      sky *= hitMisWeight(path, skyPdf(ray.direction));
    }
    if (path.pdf == 0.0) {
      sky = skyBehind(ray.direction, 0.0);
      path.skySeen = min(min(path.throughput.r, path.throughput.g), path.throughput.b);
    }
    path.light += path.throughput * sky;
    return false;
  }
  path.hits++;
  return scatter(path, hit);
}

// Takes it straight past a surface.
fn passThrough(path: ptr<function, Path>, hit: Hit, interaction: Interaction) {
  path.ray = beyond(path.ray, hit, interaction);
}

// Adds the light that it finds at a hit, and sends it on. Returns whether it goes on.
fn scatter(path: ptr<function, Path>, hit: Hit) -> bool {
  let ray = path.ray;
  let interaction = interactionAt(ray, hit, path.pdf == 0.0);
  let surface = interaction.surface;
  var emitted = interaction.emitted;
  if (EMITTERS && !interaction.unlit) {
    let cosine = dot(surface.facet, surface.toEye);
    emitted *= hitMisWeight(path, emitterPdf(hit.instance, distance(surface.position, path.bouncedAt), cosine));
  }
  path.light += path.throughput * emitted;

  let choices = nextPair();
  var pick = choices.y;
  let gloss = specularProbability(surface, interaction.albedo);
  let reflects = select(interaction.present, 0.0, interaction.unlit || reflectsNothing(surface));
  if (total(interaction.passed) > 0.0) {
    // Glass reflects little, but what it reflects is often bright.
    let passing = select(clamp(total(interaction.passed) / 3.0, 0.1, 0.8), 1.0, reflects == 0.0);
    if (pick < passing) {
      path.throughput *= interaction.passed / passing;
      passThrough(path, hit, interaction);
      return true;
    }
    path.throughput /= 1.0 - passing;
    pick = (pick - passing) / (1.0 - passing);
  }
  if (reflects == 0.0) {
    return false;
  }
  path.throughput *= reflects;

  let start = surface.position + surface.facet * interaction.margin;
  var random = vec2f(0.0);
  if (EMITTERS || PANORAMA || SIZED_LIGHTS) {
    random = nextPair();
  }
  path.light += path.throughput * nextEventEstimate(interaction, gloss, start, pick, random);

  let direction = sampleBrdf(surface, gloss, nextPair());
  path.pdf = max(brdfPdf(surface, gloss, direction), 1e-20);
  path.throughput *= conservingBrdf(surface, interaction.albedo, direction) / path.pdf;
  path.ray = newRay(start, direction, ENDLESS, TRACE_GI);
  path.bouncedAt = start;
  let survival = min(max(max(path.throughput.r, path.throughput.g), path.throughput.b) / ROULETTE_THROUGHPUT, 1.0);
  path.throughput /= max(survival, 1e-20);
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
