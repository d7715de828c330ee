#import "../device/parallel/binary-search.wgsl"
#import "../gpu-scene/bvh/scene.wgsl"
#import "../../raster/sky/sky.wgsl"
#import "./job.wgsl"
#import "./cdf.ts" as cdf

// Importance-samples the emissive triangles and the panorama, by brightness.

// The panorama's CDF, and then those of emitters.ts.
@group(0) @binding(2) var<storage> cdfs: array<u32>;

const CERTAIN: f32 = cdf::CERTAIN;

// The first entry of a search, and the stride.
var<private> searched: vec2u;

fn searchedAt(index: u32) -> u32 {
  return cdfs[searched.x + index * searched.y];
}

struct CdfSample {
  index: u32,
  // Where the number fell within that entry, which is as good as a new one.
  rest: f32,
}

fn sampleCdf(first: u32, stride: u32, count: u32, random: f32) -> CdfSample {
  searched = vec2u(first, stride);
  let span = searchedAt(count) - searchedAt(0u);
  let value = searchedAt(0u) + min(u32(random * f32(span)), span - 1u);
  let index = countAtMost(value, count) - 1u;
  return CdfSample(index, (f32(value - searchedAt(index)) + 0.5) / f32(searchedAt(index + 1u) - searchedAt(index)));
}

fn sampleSky(random: vec2f) -> vec3f {
  let row = sampleCdf(0u, job.skySize.x, job.skySize.y, random.y);
  let column = sampleCdf(row.index * job.skySize.x, 1u, job.skySize.x, random.x);
  return panoramaDirection(vec2f(f32(column.index) + column.rest, f32(row.index) + row.rest) / vec2f(job.skySize));
}

// The PDF of sampleSky, by solid angle.
fn skyPdf(direction: vec3f) -> f32 {
  let cell = min(vec2u(saturate(panoramaUv(direction)) * vec2f(job.skySize)), job.skySize - 1u);
  let at = cell.y * job.skySize.x + cell.x;
  let cellAngle = 2.0 * PI * PI * max(length(direction.xz), 1e-6) / f32(job.skySize.x * job.skySize.y);
  return f32(cdfs[at + 1u] - cdfs[at]) / (CERTAIN * cellAngle);
}

// A point on an emissive triangle.
fn sampleEmitter(random: vec2f) -> Hit {
  let emitter = sampleCdf(job.firstEmitter, 1u, job.emitterCount, random.x);
  let record = job.firstEmitter + job.emitterCount + 1u + 2u * emitter.index;
  let instance = cdfs[record];
  let triangle = sampleCdf(job.firstEmitter + cdfs[record + 1u], 1u, tracedInstances[instance].triangleCount, emitter.rest);
  return Hit(0.0, instance, triangle.index, sqrt(triangle.rest) * vec2f(random.y, 1.0 - random.y), true);
}

// The PDF of sampleEmitter by solid angle, from `distance` away and at this `cosine` to the emitter's normal.
fn emitterPdf(instance: u32, distance: f32, cosine: f32) -> f32 {
  return dot(tracedInstances[instance].material.emissive, vec3f(job.inverseEmission)) * distance * distance / max(cosine, 1e-9);
}
