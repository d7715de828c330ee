// A page's own particles. All that they know of the scene is what <sdf-proxy> makes public.

const COUNT = 900;
const STEP = 1 / 240;
const WARM_UP_STEPS = 900;

const COMMON = /* wgsl */ `
struct Spark { position: vec3f, age: f32, velocity: vec3f, heat: f32 }
struct Frame { eye: vec3f, steps: f32, aim: vec3f, bounce: f32, spout: vec3f, time: f32, lens: vec2f }
@group(0) @binding(0) var<uniform> frame: Frame;
const RADIUS = 0.012;
const LIFE = 3.6;
`;

const SIMULATE = /* wgsl */ `
@group(0) @binding(1) var<storage, read_write> sparks: array<Spark>;

fn random(seed: u32) -> vec3f {
  var v = vec3u(seed, seed ^ 0x9e3779b9u, seed * 7919u) * 1664525u + 1013904223u;
  v += v.yzx * v.zxy;
  v ^= v >> vec3u(16u);
  v += v.yzx * v.zxy;
  return vec3f(v) / 2147483648.0 - 1.0;
}

@compute @workgroup_size(64)
fn simulate(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&sparks)) { return; }
  var spark = sparks[id.x];
  for (var i = 0.0; i < frame.steps; i += 1.0) {
    spark.age += ${STEP};
    if (spark.age > LIFE) {
      let spread = random(id.x + 4099u * u32(frame.time * 60.0));
      spark = Spark(frame.spout, spark.age - LIFE, spread * vec3f(0.42, 0.2, 0.42), 0.5 + 0.5 * spread.y);
    }
    spark.velocity.y -= 3.2 * ${STEP};
    spark.position += spark.velocity * ${STEP};

    let surface = sdfSample(spark.position);
    if (surface.inGrid && surface.distance < RADIUS) {
      spark.position += surface.normal * min(RADIUS - surface.distance, 0.01);
      let into = min(dot(spark.velocity, surface.normal), 0.0);
      spark.velocity -= surface.normal * into * (1.0 + frame.bounce);
    }
  }
  sparks[id.x] = spark;
}
`;

const DRAW = /* wgsl */ `
@group(0) @binding(1) var<storage> sparks: array<Spark>;

struct Streak { @builtin(position) position: vec4f, @location(0) across: vec2f, @location(1) glow: vec3f }

// The sparks have a canvas of their own, so the field also tells which of them the scene hides.
fn isSeen(point: vec3f) -> bool {
  let toEye = normalize(frame.eye - point);
  var along = 0.03;
  for (var i = 0; i < 48; i++) {
    let distance = sdfDistance(point + toEye * along);
    if (distance < 0.002) { return false; }
    along += distance;
    if (along > 4.0) { break; }
  }
  return true;
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Streak {
  let spark = sparks[index];
  let forward = normalize(frame.aim - frame.eye);
  let right = normalize(cross(forward, vec3f(0.0, 1.0, 0.0)));
  let view = mat3x3f(right, cross(right, forward), forward);
  let trail = (spark.velocity * view).xy * 0.022 + 1e-5;
  let along = normalize(trail);
  let across = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
  let middle = (spark.position - frame.eye) * view;
  let offset = (along * across.x + vec2f(-along.y, along.x) * across.y) * 3.0 * RADIUS + trail * (across.x - 1.0);

  let left = 1.0 - spark.age / LIFE;
  let color = mix(vec3f(1.0, 0.24, 0.1), vec3f(1.0, 0.72, 0.3), left * (0.5 + 0.5 * spark.heat));
  let glow = color * smoothstep(0.0, 0.2, left) * f32(spark.position.y > -0.1 && isSeen(spark.position));
  return Streak(vec4f((middle.xy + offset) * frame.lens, 0.0, middle.z), across, glow);
}

@fragment
fn shine(streak: Streak) -> @location(0) vec4f {
  let falloff = saturate(1.0 - length(streak.across));
  let light = saturate(streak.glow * (0.3 * falloff * falloff + 2.6 * pow(falloff, 5.0)));
  return vec4f(light, max(light.r, max(light.g, light.b)));
}
`;

/** Returns a function that runs the sparks on by `dt`, and draws them on `canvas`. */
export function createSparks(proxy, canvas) {
  const { device } = proxy;
  const { UNIFORM, STORAGE, COPY_DST } = GPUBufferUsage;
  const format = navigator.gpu.getPreferredCanvasFormat();
  const context = canvas.getContext('webgpu');
  context.configure({ device, format, alphaMode: 'premultiplied' });

  const moduleOf = (code) => device.createShaderModule({ code: proxy.shaderModule + COMMON + code });
  const simulate = device.createComputePipeline({ layout: 'auto', compute: { module: moduleOf(SIMULATE) } });
  const module = moduleOf(DRAW);
  const screen = { srcFactor: 'one', dstFactor: 'one-minus-src' };
  const draw = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format, blend: { color: screen, alpha: screen } }] },
    primitive: { topology: 'triangle-strip' },
  });

  const frame = device.createBuffer({ size: 64, usage: UNIFORM | COPY_DST });
  const sparks = device.createBuffer({ size: 32 * COUNT, usage: STORAGE | COPY_DST });
  // They start under the floor, at all ages, and so leave the spout one after another.
  const first = Array.from({ length: COUNT }, (_, i) => [0, -9, 0, (3.6 * i) / COUNT, 0, 0, 0, 0]);
  device.queue.writeBuffer(sparks, 0, Float32Array.from(first.flat()));

  const bind = (pass, pipeline) => {
    pass.setPipeline(pipeline);
    const own = [frame, sparks].map((buffer, binding) => ({ binding, resource: { buffer } }));
    [own, proxy.bindGroupEntries].forEach((entries, group) =>
      pass.setBindGroup(group, device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries })),
    );
  };

  let owed = WARM_UP_STEPS;
  return ({ time, dt, eye, aim, fov, spout, bounce }) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    owed += dt / STEP;
    const steps = Math.floor(owed);
    owed -= steps;
    const zoom = 1 / Math.tan((fov * Math.PI) / 360);
    const values = [...eye, steps, ...aim, bounce, ...spout, time, (zoom * height) / width, zoom];
    device.queue.writeBuffer(frame, 0, Float32Array.from(values));

    const encoder = device.createCommandEncoder();
    const compute = encoder.beginComputePass();
    bind(compute, simulate);
    compute.dispatchWorkgroups(Math.ceil(COUNT / 64));
    compute.end();
    const view = context.getCurrentTexture().createView();
    const render = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    bind(render, draw);
    render.draw(4, COUNT);
    render.end();
    device.queue.submit([encoder.finish()]);
  };
}
