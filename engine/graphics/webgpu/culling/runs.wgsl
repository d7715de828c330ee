// A run is up to RUN triangles of one cluster of one instance, in two words.
#import "./constants.ts" as constants

const RUN: u32 = constants::RUN;

struct Run {
  // It has 21 bits, which is more than the instances' buffer has room for.
  slot: u32,
  // Three bits that differ between neighbouring clusters.
  mark: u32,
  // Its cluster's. Only its exponent is kept, rounded up.
  drift: f32,
  firstTriangle: u32,
  triangleCount: u32,
  // 1 where the indices have 16 bits.
  short: u32,
}

fn packRun(run: Run) -> vec2u {
  let exponent = (bitcast<u32>(run.drift) + 0x7fffffu) >> 23u;
  return vec2u(run.slot | (run.mark << 21u) | (exponent << 24u), (2u * run.firstTriangle + run.short) * RUN + run.triangleCount - 1u);
}

fn unpackRun(words: vec2u) -> Run {
  let drift = bitcast<f32>((words.x >> 24u) << 23u);
  return Run(words.x & 0x1fffffu, (words.x >> 21u) & 7u, drift, words.y / (2u * RUN), words.y % RUN + 1u, (words.y / RUN) & 1u);
}

// The most by which an instance stretches any axis of its mesh, and so an error in it. scale.ts works it out alike.
fn scaleOf(rows: mat3x4f) -> f32 {
  let squares = rows[0].xyz * rows[0].xyz + rows[1].xyz * rows[1].xyz + rows[2].xyz * rows[2].xyz;
  return max(sqrt(max(squares.x, max(squares.y, squares.z))), 1e-12);
}
