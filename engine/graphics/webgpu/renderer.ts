import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import { CachedGroup, createGroup } from './device/bindings.ts';
import { GpuMemory } from './device/memory.ts';
import { GpuTimer } from './device/timer.ts';
import { GpuScene } from './gpu-scene/gpu-scene.ts';
import { rigidPose, type Camera } from '../../world/camera.ts';
import type { Light } from '../../world/light.ts';
import type { World } from '../../world/world.ts';
import { chooseLights, shiningLights, type ChosenLights } from '../lights/chosen-lights.ts';
import { DrawList } from './passes/draw-list.ts';
import { Exposure } from '../exposure/exposure.ts';
import { exposureMode, preExposure } from '../exposure/light-level.ts';
import type { ExtraView, ViewFrame } from './passes/extra-view.ts';
import { Film } from './passes/color-buffer.ts';
import { backgroundPipeline, forwardPipelines, frameLayout } from './passes/forward-pipelines.ts';
import { FRAME } from './passes/frame.ts';
import type { IndirectLight, LitFrame } from './passes/indirect-light.ts';
import { Lamps } from './passes/lamps.ts';
import { AMBIENT_VIEWS, DEFAULT_LOOK, LIGHT_VIEWS, type Look } from '../look.ts';
import { ShadowAtlas } from './passes/shadow-atlas.ts';
import { SkyLight, skySampler } from './passes/sky.ts';
import { Suns } from './passes/suns.ts';
import { outlookOf, viewpointOf, type Viewpoint } from '../views/viewpoint.ts';

/** Pictures up to this many pixels across get cascades of half the side, and so a quarter of the memory. */
const SMALL_PICTURE = 700;
const SUN_TILE = 2048;
const LAMP_TILE = 1024;

/** What a renderer needs of its scene. */
export interface RendererHost {
  /** What it leaves out, since the GPU has refused it. */
  readonly without: { readonly shadows?: boolean; readonly textures?: boolean; readonly seeThrough?: boolean };
  warn(message: string): void;
  requestFrame(): void;
  /** How much each lamp matters to a view, which is relative to `origin`. */
  lampScore(view: Viewpoint, origin: vec3.Vec3Like): (lamp: Light) => number;
}

/** Draws one world on one canvas: shadows, one multisampled forward pass, then tone mapping. */
export class Renderer {
  readonly memory: GpuMemory;
  readonly film: Film;
  readonly exposure: Exposure;
  /** Of the last picture. */
  look = DEFAULT_LOOK;

  private readonly timer: GpuTimer;
  private readonly context: GPUCanvasContext;
  private readonly gpuScene: GpuScene;
  private readonly drawList: DrawList;
  private readonly suns: Suns;
  private readonly lamps: Lamps;
  private readonly sky: SkyLight;
  private readonly frame = new Float32Array(FRAME.length);
  private readonly frameBuffer: GPUBuffer;
  private readonly frameGroup = new CachedGroup();
  /** All that the last picture's radiance depended on, the world aside. */
  private drawnWith: unknown[] = [];
  /** It stays set, so that a lamp which flickers does not switch shaders. */
  private hadLamps = false;
  /** The exposure that the canvas shows the film with. */
  private shownWith = NaN;
  private warnedOfLights = false;
  private submitted = false;
  private finished: Promise<unknown> = Promise.resolve();

  constructor(
    readonly device: GPUDevice,
    private readonly canvas: HTMLCanvasElement,
    world: World,
    private readonly host: RendererHost,
  ) {
    const context = canvas.getContext('webgpu');
    if (!context) throw new Error('its canvas cannot show WebGPU');
    this.context = context;
    context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    const memory = (this.memory = new GpuMemory(device));
    this.timer = new GpuTimer(memory);
    this.gpuScene = new GpuScene(memory, world, host.without);
    this.drawList = new DrawList(memory, this.gpuScene);
    this.suns = new Suns(new ShadowAtlas(memory, this.gpuScene, this.drawList));
    this.lamps = new Lamps(new ShadowAtlas(memory, this.gpuScene, this.drawList), !host.without.shadows);
    this.sky = new SkyLight(memory);
    this.frameBuffer = memory.buffer('frame', this.frame.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.film = new Film(memory, this.frameBuffer);
    this.exposure = new Exposure(memory, () => host.requestFrame());
  }

  get gpuTime(): Record<string, number> {
    return this.timer.milliseconds;
  }

  get gpuBytes(): number {
    return this.memory.bytes + this.gpuScene.batches.bytes;
  }

  /** Returns false, having given the GPU nothing, when the picture would be the same as the last. */
  draw(
    camera: Camera,
    look: Look,
    width: number,
    height: number,
    extra: ExtraView | null,
    indirect?: IndirectLight,
  ): boolean {
    const { gpuScene, exposure, film } = this;
    if (!AMBIENT_VIEWS.includes(look.view)) indirect = undefined;
    const pose = rigidPose(mat4.identity(), camera.node);
    const eye = mat4.column([0, 0, 0], pose, 3);
    gpuScene.update(eye);
    const inputs = [
      ...pose,
      ...Object.values(camera.lens),
      look.sky,
      look.skyIntensity,
      look.view,
      width,
      height,
      indirect,
    ];
    const changed = gpuScene.changed || inputs.some((input, i) => !Object.is(input, this.drawnWith[i]));
    const isLight = LIGHT_VIEWS.includes(look.view);
    const shining = isLight ? shiningLights(gpuScene.world.lights) : [];
    exposure.follow(isLight ? exposureMode(look, shining) : 1);
    const scale = isLight ? preExposure(look, shining, exposure.value) : 1;
    if (!changed && look === this.look && scale === film.scale && !(extra ?? indirect)?.stale) return false;
    film.scale = scale;
    this.drawnWith = inputs;
    this.look = look;

    const view = viewpointOf(outlookOf(pose, gpuScene.origin), camera.lens, width, height);
    const choose = (): ChosenLights => this.chooseLights(shining, view);
    // An extra view has no use for shadow maps, and with no lights they are freed.
    const lights = extra ? this.chooseLights([], view) : choose();
    this.prepareLights(lights, view);
    this.prepareFrame(view);
    const { device, timer, sky } = this;
    const encoder = device.createCommandEncoder();
    const prepared = { uniforms: this.frame, group: this.bindFrame(), origin: gpuScene.origin, viewpoint: view };
    const frame = { encoder, timer, target: film.radiance, sky, changed, chooseLights: choose, ...prepared };
    if (extra) extra.draw(frame);
    else this.rasterize(frame, lights, indirect);
    exposure.measure(encoder, film);
    this.show(encoder);
    gpuScene.changed = false;
    gpuScene.disturbed.length = 0;
    return true;
  }

  /** Shows the last picture again if its exposure has changed since. Returns whether it did. */
  redevelop(): boolean {
    const { exposure } = this;
    const due =
      this.film.textures.length > 0 && !exposure.blind && (exposure.jumped || exposure.value !== this.shownWith);
    if (due) this.show(this.device.createCommandEncoder());
    return due;
  }

  /** The next picture is drawn whole, though nothing that the renderer watches has changed. */
  invalidate(): void {
    this.drawnWith = [];
  }

  /** For a scene that is not being drawn: frees what has left its world. */
  tidy(): void {
    this.gpuScene.dropRemoved();
  }

  /** Resolves when the frames drawn so far are finished and timed. */
  settled(): Promise<unknown> {
    // It rejects when the device is lost, which is dealt with elsewhere.
    if (this.submitted) this.finished = this.device.queue.onSubmittedWorkDone().catch(() => undefined);
    this.submitted = false;
    return Promise.all([this.finished, this.timer.reading]);
  }

  dispose(): void {
    this.gpuScene.dispose();
    this.timer.dispose();
    this.exposure.dispose();
    this.memory.freeAll();
    this.context.unconfigure();
  }

  /** Ends a frame. The canvas keeps its last picture until this one's exposure is known. */
  private show(encoder: GPUCommandEncoder): void {
    const { exposure, timer } = this;
    if (!exposure.blind) {
      this.film.develop(encoder, this.context.getCurrentTexture(), this.look, exposure, timer.pass('toneMapping'));
    }
    this.shownWith = exposure.value;
    exposure.jumped = false;
    timer.submit(this.device, encoder);
    this.submitted = true;
  }

  private chooseLights(shining: readonly Light[], view: Viewpoint): ChosenLights {
    const chosen = chooseLights(shining, () => this.host.lampScore(view, this.gpuScene.origin));
    const { excess } = chosen;
    // Not from inside the frame, since a listener may change the scene.
    if (excess && !this.warnedOfLights) queueMicrotask(() => this.host.warn(excess));
    this.warnedOfLights ||= Boolean(excess);
    return chosen;
  }

  private prepareLights({ suns, lamps }: ChosenLights, view: Viewpoint): void {
    const { gpuScene, frame } = this;
    this.hadLamps ||= lamps.length > 0;
    const sunTile = Math.max(view.width, view.height) > SMALL_PICTURE ? SUN_TILE : SUN_TILE / 2;
    this.suns.prepare(suns, gpuScene, view.eye, sunTile, frame);
    this.lamps.prepare(lamps, gpuScene.origin, view, LAMP_TILE, frame);
    this.sky.prepare(this.look, frame);
  }

  private prepareFrame(view: Viewpoint): void {
    const { frame, canvas } = this;
    const { width, height } = view;
    frame.set(view.matrix, FRAME.matrix);
    frame.set(view.eye, FRAME.eye);
    frame.set(view.forward, FRAME.forward);
    frame.set(vec3.scale([0, 0, 0], view.right, view.tanX), FRAME.right);
    frame.set(vec3.scale([0, 0, 0], view.up, view.tanY), FRAME.up);
    frame.set([1 / width, 1 / height], FRAME.pixelSize);
    frame[FRAME.preExposure] = this.film.scale;
    frame[FRAME.exposure] = this.exposure.value || 1;
    this.device.queue.writeBuffer(this.frameBuffer, 0, frame);
    this.film.resize(width, height);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  private rasterize(frame: ViewFrame, lights: ChosenLights, indirect?: IndirectLight): void {
    const { device, drawList, timer } = this;
    const { view } = this.look;
    const { encoder } = frame;
    const { frustum, eye } = frame.viewpoint;
    const opaque = drawList.opaque(frustum, eye);
    const seeThrough = this.host.without.seeThrough ? [] : drawList.seeThrough(frustum, eye);
    drawList.upload();

    this.suns.atlas.encode(encoder, timer);
    this.lamps.atlas.encode(encoder, timer);

    const lit: LitFrame = {
      ...frame,
      view,
      lights,
      drawOpaque: (pass, pipelinesOf) => drawList.encode(pass, opaque, pipelinesOf),
    };
    const ambient = indirect?.prepare(lit);

    const shaded = LIGHT_VIEWS.includes(view);
    const panorama = shaded && Boolean(this.sky.panorama);
    const lamps = shaded && this.hadLamps;
    const traits = { view: view === 'probes' ? 'lit' : view, ...this.suns.counts, lamps, panorama };
    const [solid, blended] = [false, true].map((seeThrough) =>
      forwardPipelines(device, { ...traits, seeThrough }, indirect?.shader),
    );
    const pass = encoder.beginRenderPass({ ...timer.pass('shading'), ...this.film.attachments });
    pass.setBindGroup(0, frame.group);
    if (ambient) pass.setBindGroup(2, ambient);
    lit.drawOpaque(pass, solid);
    indirect?.overlay(pass, lit);
    if (shaded && view !== 'indirect') {
      pass.setPipeline(backgroundPipeline(device, panorama));
      pass.draw(3);
    }
    drawList.encode(pass, seeThrough, blended);
    pass.end();
  }

  private bindFrame(): GPUBindGroup {
    const { device, sky } = this;
    const { buffer } = this.gpuScene.instances;
    const shadows = [this.suns.atlas.view, this.lamps.atlas.view];
    return this.frameGroup.get([buffer, ...shadows, sky.sharp], () =>
      createGroup(device, frameLayout(device), [
        { buffer: this.frameBuffer },
        { buffer },
        ...shadows,
        device.createSampler({ compare: 'greater-equal', minFilter: 'linear', magFilter: 'linear' }),
        sky.sharp.createView(),
        sky.blurred.createView({ dimension: '2d-array' }),
        skySampler(device),
      ]),
    );
  }
}
