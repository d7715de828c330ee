// A linked list for each pixel, of the see-through fragments there (Yang et al., "Real-time concurrent linked list
// construction on the GPU", 2010). It holds only what each lets past. The colours are added by the blender, each
// dimmed by what the list has in front of it, so MSAA and the depth test work as ever and nothing needs sorting.
#import "../../../raster/see-through/constants.ts" as constants

struct Layer {
  // The next layer, under the exponent of its slack.
  link: u32,
  depth: f32,
  // What it lets past, as three half floats. The rest has its samples, whether it refracts, and its instance.
  packed: vec2u,
}

const LAYER_NEXT = 0x7fffffu;
const LAYER_REFRACTS = 16u;
const LAYER_ORDER_SHIFT = 5u;

// First the count of layers, then each pixel's last. Layer 0 is none. Only the pass that records them needs atomics.
@group(0) @binding(constants::Binding.heads) var<storage, read_write> heads: array<atomic<u32>>;
@group(0) @binding(constants::Binding.layers) var<storage, read_write> layers: array<Layer>;

fn headOf(pixel: vec2f) -> u32 {
  return 1u + u32(pixel.y) * u32(round(1.0 / frame.pixelSize.x)) + u32(pixel.x);
}

fn orderOf(instance: u32) -> u32 {
  return instance & 0x7ffu;
}

// How far apart the depths of two surfaces in one plane may be. It is a power of two, so that a link can hold it.
fn slackAt(in: DetailedFragment) -> f32 {
  return bitcast<f32>(bitcast<u32>(2e-5 * in.pixel.z + 0.15 * fwidth(in.pixel.z)) & ~LAYER_NEXT);
}

fn addLayer(in: DetailedFragment, samples: u32, passed: vec3f, refracts: bool, slack: f32) {
  let index = atomicAdd(&heads[0], 1u) + 1u;
  if (index < arrayLength(&layers)) {
    let marks = (samples & 15u) | select(0u, LAYER_REFRACTS, refracts) | (orderOf(in.instance) << LAYER_ORDER_SHIFT);
    let packed = vec2u(pack2x16float(passed.rg), pack2x16float(vec2f(passed.b, 0.0)) | (marks << 16u));
    layers[index] = Layer(atomicExchange(&heads[headOf(in.pixel.xy)], index) | bitcast<u32>(slack), in.pixel.z, packed);
  }
}

fn samplesIn(mask: u32) -> vec4f {
  return vec4f((vec4u(mask) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u));
}

// Where a fragment stands in its pixel's list.
struct Standing {
  // Whether it belongs in the backdrop: it is behind glass that refracts, or beside it, where the glass may look too.
  isBehindGlass: bool,
  // The share of its light that gets past the layers between it and the eye, or that glass.
  visible: vec3f,
}

// Depth is reversed, so the nearer is the greater. Surfaces in one plane would flicker, so they go by their instances.
// Both must agree on which is in front, so the lesser slack counts.
fn isInFront(layer: Layer, in: DetailedFragment, slack: f32) -> bool {
  let order = layer.packed.y >> (16u + LAYER_ORDER_SHIFT);
  let isTied = abs(layer.depth - in.pixel.z) <= min(slack, bitcast<f32>(layer.link & ~LAYER_NEXT)) && order != orderOf(in.instance);
  return select(layer.depth > in.pixel.z, order > orderOf(in.instance), isTied);
}

fn standingOf(in: DetailedFragment, samples: u32, refracts: bool, slack: f32) -> Standing {
  let first = atomicLoad(&heads[headOf(in.pixel.xy)]);
  let own = samplesIn(samples);
  // By sample, the depth of the nearest glass in front of it.
  var glass = vec4f(0.0);
  var isBeside = HAS_BACKDROP && !refracts;
  if (HAS_BACKDROP) {
    for (var at = first; at != 0u; at = layers[at].link & LAYER_NEXT) {
      let layer = layers[at];
      let isGlass = ((layer.packed.y >> 16u) & LAYER_REFRACTS) != 0u;
      isBeside &= !isGlass;
      if (isGlass && isInFront(layer, in, slack)) {
        glass = max(glass, samplesIn(layer.packed.y >> 16u) * layer.depth);
      }
    }
  }
  let nearest = max(max(glass.x, glass.y), max(glass.z, glass.w));
  // The next triangle of the same glass may be a little nearer, but shares no sample with it.
  let isBehindGlass = select(nearest, dot(glass, own), refracts) > 0.0;
  let limits = select(vec4f(2.0), select(glass, vec4f(nearest), glass == vec4f(0.0)), isBehindGlass);

  var red = own;
  var green = own;
  var blue = own;
  for (var at = first; at != 0u; at = layers[at].link & LAYER_NEXT) {
    let layer = layers[at];
    if (isInFront(layer, in, slack)) {
      let covers = select(vec4f(0.0), samplesIn(layer.packed.y >> 16u), vec4f(layer.depth) < limits);
      let stopped = 1.0 - vec3f(unpack2x16float(layer.packed.x), unpack2x16float(layer.packed.y).x);
      red *= 1.0 - covers * stopped.r;
      green *= 1.0 - covers * stopped.g;
      blue *= 1.0 - covers * stopped.b;
    }
  }
  return Standing(isBehindGlass || isBeside, vec4f(1.0) * mat3x4f(red, green, blue) / max(dot(own, own), 1.0));
}
