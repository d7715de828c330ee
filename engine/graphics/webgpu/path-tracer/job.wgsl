struct Job {
  // A Slice, of slices.ts.
  firstSample: u32,
  samples: u32,
  firstTurn: u32,
  turns: u32,
  lanes: u32,
  sunCount: u32,
  // A bit for each sun with shadows.
  shadowedSuns: u32,
  lampCount: u32,
  emitterCount: u32,
  // Where their tables begin.
  firstEmitter: u32,
  skySize: vec2u,
  // 1 over the sum of the emitters' areas times the sums of their channels.
  inverseEmission: f32,
  near: f32,
  far: f32,
}

@group(0) @binding(1) var<uniform> job: Job;
