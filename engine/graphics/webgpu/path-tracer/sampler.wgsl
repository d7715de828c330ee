// Pairs of Sobol numbers, shuffled and Owen-scrambled afresh for each pair (Burley, "Practical hash-based Owen
// scrambling", 2020). Pixels take runs of one sequence in Morton order, so that neighbours' errors cancel (Ahmed and
// Wonka, "Screen-space blue-noise diffusion of Monte Carlo sampling error via hierarchical ordering of pixels", 2020).

// That holds only for whole runs, and a picture can be read at any time. So they double, up to 2 to this power.
const LONGEST_RUN = 3u;

struct Sampler {
  // The index has its bits reversed, as scrambling needs it.
  index: u32,
  seed: u32,
}

var<private> sequence: Sampler;

// Wellons's lowbias32.
fn hash(value: u32) -> u32 {
  var x = (value ^ (value >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

// Each bit is flipped or not by those below it (Vegdahl, "Building a better LK hash", 2021).
fn scramble(value: u32, seed: u32) -> u32 {
  var x = value ^ (value * 0x3d20adeau);
  x = (x + seed) * ((seed >> 16u) | 1u);
  x ^= x * 0x05526c56u;
  return x ^ (x * 0x53a22864u);
}

fn interleave(pixel: vec2u) -> u32 {
  var x = (pixel | (pixel << vec2u(8u))) & vec2u(0x00ff00ffu);
  x = (x | (x << vec2u(4u))) & vec2u(0x0f0f0f0fu);
  x = (x | (x << vec2u(2u))) & vec2u(0x33333333u);
  x = (x | (x << vec2u(1u))) & vec2u(0x55555555u);
  return x.x | (x.y << 1u);
}

fn startSequence(pixel: vec2u, sample: u32) {
  let bits = min(firstLeadingBit(sample | 1u), LONGEST_RUN);
  let inRun = sample & ((1u << bits) - 1u);
  sequence = Sampler(reverseBits((interleave(pixel) << bits) | inRun), hash(sample - inRun + 1u));
}

// Paths draw the same pairs in the same order whatever they meet, or they would not stay evenly spread.
fn nextPair() -> vec2f {
  let seed = hash(sequence.seed);
  sequence.seed += 0x9e3779b9u;
  let index = reverseBits(scramble(sequence.index, seed));
  // Sobol's second matrix is Pascal's triangle, modulo 2.
  var second = index ^ (index >> 16u);
  second ^= (second & 0xff00ff00u) >> 8u;
  second ^= (second & 0xf0f0f0f0u) >> 4u;
  second ^= (second & 0xccccccccu) >> 2u;
  second ^= (second & 0xaaaaaaaau) >> 1u;
  let bits = reverseBits(vec2u(scramble(index, hash(seed)), scramble(second, hash(~seed))));
  return vec2f(bits >> vec2u(8u)) / 16777216.0;
}
