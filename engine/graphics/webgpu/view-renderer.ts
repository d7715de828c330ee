import { differ } from '../../core/differ.ts';
import type { Light } from '../../world/light.ts';
import type { Picture } from '../backend.ts';
import type { Exposure } from '../exposure/exposure.ts';
import { byKind, type ChosenLights } from '../lights/chosen-lights.ts';
import type { CostScale } from '../pacing/timed-gpu.ts';
import type { RenderView } from '../views/view.ts';
import { viewpointOf, type Viewpoint } from '../views/viewpoint.ts';
import { CachedGroup } from './device/bindings.ts';
import type { GpuTimer } from './device/timer.ts';
import { ColorBuffer } from './passes/color-buffer.ts';
import { frameLayout } from './passes/forward-pipelines.ts';
import { FRAME, writeCamera } from '../raster/frame.ts';
import { lampBindings, type Lights } from './passes/lights.ts';
import { STAGES, type Pass, type PassContext, type PassFrame, type PassInstance } from './passes/pass.ts';
import { DRAWS, LIGHTS, OUTPUT } from './passes/resources.ts';
import { skySampler, type SkyLight } from './passes/sky.ts';

/** What all the views and render targets of a renderer share. */
export interface SharedState extends PassContext {
  readonly timer: GpuTimer<CostScale>;
  readonly lights: Lights;
  readonly sky: SkyLight;
}

/** What all the views of one picture are drawn with. */
export interface FramePlan {
  readonly picture: Picture;
  readonly passes: readonly Pass[];
  readonly shining: readonly Light[];
  readonly exposure: Exposure;
  readonly preExposure: number;
}

/** Runs the passes for one view. It draws into textures of its own size, so no pass but the last knows of viewports. */
export class ViewRenderer {
  readonly color: ColorBuffer;
  readonly instances = new Map<Pass, PassInstance>();
  /** Whether the last frame lacks something whose pipeline is being compiled, and so must not be shown. */
  isPartial = false;

  readonly #standIns = new Map<string, GPURenderPipeline>();
  readonly #uniforms = new Float32Array(FRAME.length);
  readonly #uniformBuffer: GPUBuffer;
  readonly #group = new CachedGroup();
  #entries: GPUBindGroupEntry[] = [];
  /** All that the last frame's radiance depended on. */
  #drawnWith: unknown[] = [];
  #changed = true;
  #last: PassFrame | null = null;

  constructor(private readonly shared: SharedState) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#uniformBuffer = shared.memory.buffer('frame', this.#uniforms.byteLength, usage);
    this.color = new ColorBuffer(shared.memory);
  }

  instanceOf(pass: Pass): PassInstance {
    let instance = this.instances.get(pass);
    if (!instance) this.instances.set(pass, (instance = pass.create(this.shared)));
    return instance;
  }

  /** Disposes of the instances of all other passes. */
  retain(passes: readonly Pass[]): void {
    for (const [pass, instance] of this.instances) {
      if (passes.includes(pass)) continue;
      this.instances.delete(pass);
      instance.dispose?.();
    }
  }

  /** Notes what the next frame is drawn from, and returns whether that differs from the last. */
  update({ pose, projection, viewport, drawn }: RenderView, others: readonly unknown[]): boolean {
    const before = this.#drawnWith;
    this.#drawnWith = [...Array.from(pose), ...Array.from(projection), ...viewport, drawn?.viewport[2], ...others];
    return (this.#changed = differ(this.#drawnWith, before));
  }

  /** Encodes the passes before the output stage. */
  encode(encoder: GPUCommandEncoder, view: RenderView, plan: FramePlan): void {
    const { shared, color } = this;
    const uniforms = this.#uniforms;
    const uniformBuffer = this.#uniformBuffer;
    const changed = this.#changed;
    const { memory, timer, gpuScene, drawList, lights, sky } = shared;
    const { picture, passes, shining, exposure } = plan;
    const { look } = picture;
    const { origin } = gpuScene;
    const viewpoint = viewpointOf(view.drawn ?? view, origin);
    viewpoint.sight = shared.host.sightOf?.(viewpoint, origin);

    for (const pass of passes) this.instanceOf(pass).begin?.();
    const chooseLights = (): ChosenLights => lights.choose(shining, viewpoint);
    const wanted = LIGHTS.isReadBy(passes) ? chooseLights() : byKind([]);
    const chosen = lights.prepare(wanted, viewpoint, Math.max(picture.width, picture.height), uniforms);
    // The shadow maps have taken note of these.
    gpuScene.disturbed.length = 0;
    sky.prepare(look, uniforms);
    this.#upload(viewpoint, plan);
    const draws = DRAWS.isReadBy(passes) && drawList.visible(viewpoint, !shared.host.without.seeThrough);
    drawList.upload();

    // Glass pauses the forward pass, and culling reads its depth.
    color.resize(viewpoint.width, viewpoint.height, draws && draws.seeThrough.length ? 2 : drawList.coarsen ? 1 : 0);
    color.preExposure = plan.preExposure;
    const frame: PassFrame = {
      encoder,
      timer,
      look,
      exposure,
      origin,
      view,
      viewpoint,
      changed,
      isUrgent: shared.host.recovering,
      uniforms,
      uniformBuffer,
      sky,
      color,
      passes,
      isFirst: view === picture.views[0],
      group: this.#bind(memory.device),
      entries: this.#entries,
      shaderExtensions: [],
      overlays: [],
      lights: chosen,
      values: new Map(),
      chooseLights,
      standIn: (key, made) => this.#standIn(key, made),
    };
    LIGHTS.write(frame, lights);
    if (draws) DRAWS.write(frame, draws);
    this.#last = frame;
    this.isPartial = false;
    for (const pass of passes) {
      // What follows shading keeps a history, or sets the exposure.
      if (pass.stage !== 'output' && !(this.isPartial && STAGES.indexOf(pass.stage) > STAGES.indexOf('shading')))
        this.#run(pass, frame);
    }
    // Its reading would mislead, and could keep the whole frame that follows from being timed.
    if (this.isPartial) timer.forget();
  }

  /** Encodes the output stage of the last frame. It can be run again, for a new exposure or for another texture. */
  encodeOutput(encoder: GPUCommandEncoder, texture: GPUTexture): void {
    if (!this.#last) return;
    const frame = { ...this.#last, encoder };
    OUTPUT.write(frame, { texture, viewport: frame.view.viewport });
    for (const pass of frame.passes) if (pass.stage === 'output') this.#run(pass, frame);
  }

  dispose(): void {
    this.retain([]);
    this.color.dispose();
    this.shared.memory.free(this.#uniformBuffer);
  }

  #standIn(key: string, made: GPURenderPipeline | Promise<unknown>): GPURenderPipeline | undefined {
    const { host, gpuScene } = this.shared;
    if ('then' in made) host.lazyParts.waitFor(made, () => (gpuScene.changed = true));
    else this.#standIns.set(key, made);
    this.isPartial ||= !this.#standIns.has(key);
    return this.#standIns.get(key);
  }

  #run(pass: Pass, frame: PassFrame): void {
    this.shared.timer.tag = pass.scalesWith;
    this.instanceOf(pass).encode(frame);
  }

  #upload(viewpoint: Viewpoint, { exposure, preExposure }: FramePlan): void {
    const uniforms = this.#uniforms;
    writeCamera(uniforms, viewpoint);
    uniforms[FRAME.preExposure] = preExposure;
    uniforms[FRAME.exposure] = exposure.value || 1;
    this.shared.memory.device.queue.writeBuffer(this.#uniformBuffer, 0, uniforms);
  }

  #bind(device: GPUDevice): GPUBindGroup {
    const { gpuScene, lights, sky } = this.shared;
    const { buffer } = gpuScene.instances;
    // With no lamps the shaders never read the second, so any depth texture can fill its place.
    const shadowMaps = [lights.suns.atlas.view, (lights.lamps ?? lights.suns).atlas.view];
    return this.#group.get([buffer, ...shadowMaps, sky.sharp], () => {
      this.#entries = [
        { buffer: this.#uniformBuffer },
        { buffer },
        ...shadowMaps,
        device.createSampler({ compare: 'greater-equal', minFilter: 'linear', magFilter: 'linear' }),
        sky.sharp.createView(),
        sky.blurred.createView({ dimension: '2d-array' }),
        skySampler(device),
        ...lampBindings(lights.lampBuffer),
      ].map((resource, binding) => ({ binding, resource }));
      return device.createBindGroup({ layout: frameLayout(device), entries: this.#entries });
    });
  }
}
