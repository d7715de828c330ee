import { differ } from '../../../../core/differ.ts';
import { extendShader } from '../../device/extend-shader.ts';
import type { Draw } from '../../gpu-scene/batches.ts';
import { materialValue } from '../../gpu-scene/instance-values.ts';
import { FOG_BYTES, fogValues } from '../../../raster/fog/air.ts';
import { DEPTH, gBufferSize, MOTION } from '../../passes/gbuffer/gbuffer.ts';
import type { PassContext, PassFrame } from '../../passes/pass.ts';
import { DRAWS } from '../../passes/resources.ts';
import { ROUGHEST_TRACED } from '../constants.ts';
import forwardCode from '../forward.wgsl';
import { screenResources, type GatherFrame } from '../gather/final-gather.ts';
import * as pipelines from '../pipelines.ts';
import { tracing } from '../ray-scene.ts';
import { Scratch } from '../screen/textures.ts';
import sdf from '../sdf/reflection-rays.wgsl';
import triangles from '../triangles/reflection-rays.wgsl';
import accumulate from './accumulate.wgsl';
import { DepthPyramid } from './depth-pyramid.ts';
import filter from './filter.wgsl';
import { Layer, RESULT_FORMAT } from './layer.ts';
import read from './read.wgsl';

const { FILTERED, READ, SCREEN_BINDINGS, UNFILTERED, UNIFORM, WORDS, computeLayout, layoutFor, stored, timed } =
  pipelines;

const RESULT = stored(RESULT_FORMAT);
const rayLayout = computeLayout(...SCREEN_BINDINGS, WORDS, WORDS, WORDS, UNFILTERED, WORDS, RESULT, UNIFORM);
const accumulateLayout = computeLayout(...SCREEN_BINDINGS, WORDS, WORDS, WORDS, FILTERED, WORDS, RESULT, READ);
const filterLayout = computeLayout(...SCREEN_BINDINGS, WORDS, WORDS, RESULT);
const forwardLayout = layoutFor(['FRAGMENT'], [...SCREEN_BINDINGS, READ, WORDS]);

/** The traced reflections of one view. */
export class Reflections {
  /** What the forward pass is built from, and its layout, which ends in `result`. */
  readonly forward = { code: extendShader(forwardCode, read), layout: forwardLayout };

  private readonly layers: Layer[];
  private readonly pyramid: DepthPyramid;
  /** It holds the rays, and then the results that are filtered from them. */
  private readonly shared: Scratch;
  /** Whether that has had to make room for the layer of glass. */
  private hasGlass = false;
  private readonly fog: GPUBuffer;
  private fogValues: number[] = [];

  constructor(private readonly context: PassContext) {
    const { memory } = context;
    this.layers = [false, true].map((isGlass) => new Layer(memory, isGlass));
    this.pyramid = new DepthPyramid(memory);
    this.shared = new Scratch(memory, 'reflections', RESULT_FORMAT);
    this.shared.fit([1, 1]);
    this.fog = memory.buffer('fog', FOG_BYTES, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  get result(): GPUTextureView {
    return this.shared.view;
  }

  /** Returns whether it has changed. */
  takeFog(frame: PassFrame): boolean {
    const values = fogValues(frame);
    if (!differ([...values], this.fogValues)) return false;
    this.fogValues = [...values];
    this.context.memory.device.queue.writeBuffer(this.fog, 0, values);
    return true;
  }

  encode(job: GatherFrame): void {
    const { frame, tracer } = job.scene;
    const { device } = this.context.memory;
    const { opaque, seeThrough } = DRAWS.read(frame);
    const sizes = [[frame.viewpoint.width, frame.viewpoint.height], gBufferSize(frame.viewpoint)];
    const height = sizes[0][1] + sizes[1][1];
    const all = [opaque, height <= device.limits.maxTextureDimension2D ? seeThrough : []];
    const glossy = all.map((draws) => draws.filter((draw) => this.isGlossy(frame, draw)));
    const active = this.layers.filter((_, i) => glossy[i].length);
    // Rays meet the rest too, if they go through the screen.
    const drawn = active.length && tracer.screenFirst ? all : glossy;
    this.layers.forEach((layer, i) => layer.draw(frame, drawn[i], sizes[i]));
    if (!active.length) return;
    this.hasGlass ||= glossy[1].length > 0;
    this.shared.fit([sizes[0][0], this.hasGlass ? Math.min(height, device.limits.maxTextureDimension2D) : sizes[0][1]]);
    timed(device, frame, 'reflectionRays', (run) => {
      if (tracer.screenFirst) this.pyramid.build(run, this.glossBuffers, sizes[0]);
      for (const layer of active) this.trace(job, run, layer);
    });
    timed(device, frame, 'reflectionFilter', (run) => active.forEach((layer) => this.denoise(job, run, layer)));
  }

  dispose(): void {
    for (const part of [...this.layers, this.pyramid, this.shared]) part.dispose();
    this.context.memory.free(this.fog);
  }

  private get glossBuffers(): GPUTextureView[] {
    return this.layers.map(({ gloss }) => gloss);
  }

  private isGlossy(frame: PassFrame, draw: Draw): boolean {
    const { instances } = this.context.gpuScene;
    const { unlit, maps, extensions, alphaMode } = draw.batch.style;
    const isSmooth = (slot: number): boolean =>
      (maps.includes('metalRoughMap') || materialValue(instances, slot, 'roughness') < ROUGHEST_TRACED) &&
      materialValue(instances, slot, 'specular') + materialValue(instances, slot, 'metalness') > 0;
    const isThere = (slot: number): boolean => alphaMode !== 'blend' || materialValue(instances, slot, 'opacity') > 0;
    const slots = DRAWS.read(frame).list.slotsOf(draw);
    return !unlit && slots.some((slot) => isThere(slot) && (extensions.includes('clearcoat') || isSmooth(slot)));
  }

  private trace(job: GatherFrame, run: pipelines.Run, layer: Layer): void {
    const { frame, tracer, finishes } = job.scene;
    const constants = {
      OF_GLASS: Number(layer.isGlass),
      SCREEN_FIRST: Number(tracer.screenFirst),
      SHADED_HITS: 1,
      GLASS_HITS: tracer.constants.BOUNCES_LAYERED ?? 0,
      COATS: finishes.COATS,
    };
    const code = { triangles, sdf }[tracer.name];
    const own = [layer.gloss, ...this.glossBuffers, this.pyramid.view, DEPTH.read(frame), this.result];
    run(
      { code, entryPoint: 'traceReflections', layout: rayLayout, ...tracing(job.scene, constants) },
      [...screenResources(job), ...own, { buffer: this.fog }],
      layer.size.map((side) => Math.ceil(side / 2)),
    );
  }

  private denoise(job: GatherFrame, run: pipelines.Run, { gloss, means, size, isGlass }: Layer): void {
    const { frame, emitters, tracer } = job.scene;
    const { suns, lamps } = frame.lights;
    const first = [...screenResources(job), gloss];
    const OF_GLASS = Number(isGlass);
    const isNoisy = emitters.count > 0 || suns.length > 1 || lamps.length > 1 || tracer.constants.BOUNCES_LAYERED > 0;
    const constants = { OF_GLASS, NOISY_HITS: Number(isNoisy) };
    const guides = [DEPTH.read(frame), MOTION.read(frame)];
    means.advance(size);
    run(
      { code: accumulate, entryPoint: 'accumulateReflections', layout: accumulateLayout, constants },
      [...first, this.result, ...guides, means.last, means.now, { buffer: job.store.overall }],
      size,
    );
    run(
      { code: filter, entryPoint: 'filterReflections', layout: filterLayout, constants: { OF_GLASS } },
      [...first, means.now, this.result],
      size,
    );
  }
}
