import type { GpuMemory } from '../../device/memory.ts';
import { isSeeThrough } from '../../../raster/scene/batches.ts';
import type { Batch } from '../../gpu-scene/batches.ts';
import type { GpuScene } from '../../gpu-scene/gpu-scene.ts';
import { materialValue } from '../../gpu-scene/instance-values.ts';
import { farSideFirst } from '../blending.ts';
import type { ForwardShader, Technique } from '../forward-pipelines.ts';
import type { PassFrame, ShaderExtension } from '../pass.ts';
import { DRAWS } from '../resources.ts';
import { Backdrop } from './backdrop.ts';
import { LayerLists } from './layer-lists.ts';
import sortedCode from '../../../raster/see-through/sorted.wgsl';
import { refracts, survey } from './survey.ts';

const both = (component: GPUBlendComponent): GPUBlendState => ({ color: component, alpha: component });
const PASSED: Technique = { entry: 'Passed', blend: both({ srcFactor: 'zero', dstFactor: 'src' }) };
const ADDED: Technique = { entry: 'Added', isLit: true, blend: both({ srcFactor: 'one', dstFactor: 'one' }) };
const RECORDED: Technique = { entry: 'Recorded', blend: null };

const techniqueFor = (batch: Batch, technique: Technique, constants?: Record<string, number>): Technique => ({
  ...technique,
  constants: { REFRACTS: Number(refracts(batch)), ...constants },
});

/** A blended surface needs only one step, since what it lets past is grey. */
const sortedSteps = (batch: Batch): Technique[] =>
  farSideFirst(
    batch,
    batch.style.coverage === 'glass' ? [PASSED, ADDED].map((step) => techniqueFor(batch, step)) : undefined,
  );

/**
 * The forward pass of a view with glass or blended surfaces. Where sorting their parts is sure to be right, it does no
 * more than that. Otherwise it lists their fragments, and so draws them in any order.
 */
export class SeeThrough {
  readonly #backdrop: Backdrop;
  readonly #lists: LayerLists;

  constructor(
    memory: GpuMemory,
    private readonly gpuScene: GpuScene,
    requestFrame: () => void,
  ) {
    this.#backdrop = new Backdrop(memory);
    this.#lists = new LayerLists(memory, requestFrame);
  }

  get stale(): boolean {
    return this.#lists.overflowed;
  }

  get counting(): Promise<void> | undefined {
    return this.#lists.counting;
  }

  encode(frame: PassFrame, shader: ForwardShader, drawOpaque: (pass: GPURenderPassEncoder) => void): void {
    const { encoder, timer, color, viewpoint } = frame;
    const { instances } = this.gpuScene;
    const visible = DRAWS.read(frame);
    // What has been faded right out must not cost the memory of lists.
    const isThere = (slot: number): boolean => materialValue(instances, slot, 'opacity') > 0;
    const draws = visible.seeThrough.filter(
      (draw) => draw.batch.style.alphaMode !== 'blend' || visible.list.slotsOf(draw).some(isThere),
    );
    const hasBackdrop = draws.some(({ batch }) => refracts(batch));
    const { isTangled, layers } = survey({ ...visible, seeThrough: draws }, instances.boxes, viewpoint);
    this.#lists.overflowed = false;
    const lists = isTangled ? this.#lists.begin(encoder, viewpoint.width * viewpoint.height, layers) : null;
    if (hasBackdrop) this.#backdrop.fit(color.texture);
    else if (![...this.gpuScene.batches.byKey.values()].some(refracts)) this.#backdrop.free();

    const extended = (last: ShaderExtension): ForwardShader => shader.with(this.#backdrop.extension, last);
    const drawListed = (pass: GPURenderPassEncoder, extension: ShaderExtension, behindGlass: boolean): void => {
      const constants = { HAS_BACKDROP: Number(hasBackdrop), BEHIND_GLASS: Number(behindGlass) };
      const listed = extended(extension);
      for (const step of [PASSED, ADDED]) listed.draw(pass, draws, (batch) => [techniqueFor(batch, step, constants)]);
    };

    if (lists) {
      // Little hides them yet, but a hidden layer is in front of none that shows.
      const pass = encoder.beginRenderPass({
        ...color.attachments('clear', color.depthLoadOp && 'store'),
        ...timer.pass('layers'),
        colorAttachments: [],
      });
      extended(lists).draw(pass, draws, (batch) => [techniqueFor(batch, RECORDED)]);
      pass.end();
    }
    let pass = encoder.beginRenderPass({
      ...timer.pass('shading'),
      ...color.attachments('clear', hasBackdrop ? 'store' : 'discard'),
    });
    drawOpaque(pass);
    if (hasBackdrop) {
      if (lists) drawListed(pass, lists, true);
      pass.end();
      this.#backdrop.take(frame, shader);
      pass = encoder.beginRenderPass({ ...timer.pass('shading'), ...color.attachments('load') });
    }
    if (lists) drawListed(pass, lists, false);
    else extended({ code: sortedCode }).draw(pass, draws, sortedSteps);
    pass.end();
  }

  submitted(): void {
    this.#lists.count();
  }

  /** For a frame with nothing see-through in view. It keeps its memory while the scene has some, if `mayReturn`. */
  rest(mayReturn: boolean): void {
    this.#lists.overflowed = false;
    if (mayReturn && [...this.gpuScene.batches.byKey.values()].some(isSeeThrough)) return;
    this.#backdrop.free();
    this.#lists.free();
  }
}
