// Fetches the vertices of the listed runs, since one draw has many instances' clusters, each with its own triangles.
#import "../../raster/scene/instance.wgsl"
#import "../../raster/frame.wgsl"
#import "./runs.wgsl"
#import "../../raster/scene/vertex-layout.ts" as layout

// In drifts. A line of sight that meets a surface at a slant must go further to clear it.
const LIFT = 2.0;

@group(3) @binding(0) var<storage> pulledRuns: array<vec2u>;
@group(3) @binding(1) var<storage> pulledIndices: array<u32>;
@group(3) @binding(2) var<storage> pulledPositions: array<f32>;
@group(3) @binding(3) var<storage> pulledNormals: array<vec2u>;
@group(3) @binding(4) var<storage> pulledDetails: array<u32>;

struct Pulled {
  // The last of its normal is its cluster's mark.
  vertex: Vertex,
  index: u32,
  drift: f32,
}

fn pull(number: u32) -> Pulled {
  let run = unpackRun(pulledRuns[number / (3u * RUN)]);
  // Past its last triangle a run repeats one corner, which covers nothing.
  let corner = 3u * run.firstTriangle + min(number % (3u * RUN), 3u * run.triangleCount - 1u);
  let word = pulledIndices[corner >> run.short];
  let index = select(word, (word >> (16u * (corner & 1u))) & 0xffffu, run.short != 0u);
  let position = vec3f(pulledPositions[3u * index], pulledPositions[3u * index + 1u], pulledPositions[3u * index + 2u]);
  let normal = pulledNormals[index];
  return Pulled(Vertex(run.slot, position, vec4f(unpack2x16snorm(normal.x), unpack2x16snorm(normal.y).x, f32(run.mark))), index, run.drift);
}

// A coarse surface may lie just inside the full one, which shadow maps and rays would then find in its way. So it is lit
// as if it were nearer along each line of sight, which moves no pixel. This is how much nearer.
fn liftOf(pulled: Pulled, fromEye: vec3f) -> vec3f {
  let metres = LIFT * pulled.drift * scaleOf(instances[pulled.vertex.instance].rows);
  return select(fromEye * min(metres * inverseSqrt(max(dot(fromEye, fromEye), 1e-30)), 0.1), frame.forward * metres, frame.parallel > 0.0);
}

fn detailPair(at: u32) -> vec2f {
  return bitcast<vec2f>(vec2u(pulledDetails[at], pulledDetails[at + 1u]));
}

fn pullDetails(index: u32) -> VertexDetails {
  let at = index * layout::Detail.length;
  let color = at + layout::Detail.color;
  let later = min(arrayLength(&pulledNormals) * layout::Detail.length + index * layout::LATER_UV_WORDS, arrayLength(&pulledDetails) - layout::LATER_UV_WORDS);
  return VertexDetails(
    vec4f(detailPair(at), detailPair(at + 2u)),
    unpack4x8snorm(pulledDetails[at + layout::Detail.tangent]),
    vec4f(unpack2x16unorm(pulledDetails[color]), unpack2x16unorm(pulledDetails[color + 1u])),
    vec4f(detailPair(later), detailPair(later + 2u)),
    detailPair(later + 4u),
  );
}
