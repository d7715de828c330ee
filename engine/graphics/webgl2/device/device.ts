import { SharedPool } from '../../../core/shared-pool.ts';
import type { WorkQueue } from '../../pacing/timed-gpu.ts';
import base from '../base.wgsl?glsl';
import { link, type Constants } from './link.ts';
import { Program, until } from './program.ts';
import { allocated, type Bindings } from './resources.ts';

/** After a reset, a browser may have no context to give for a while, so it is asked again after these milliseconds. */
const RETRY_DELAYS = [100, 400, 1500, 4000];
/** A context that is lost this often, this quickly, is being lost by what is drawn with it. */
const MOST_LOSSES = 8;
const LOSS_MEMORY_MS = 30_000;
/** Scenes that replace one another, as on a change of route, keep the context and its compiled shaders. */
const IDLE_MS = 1000;

/** What a program is made of. */
export interface Recipe {
  /** Laid over base.wgsl, in order. */
  readonly parts?: readonly string[];
  /** [fullscreen] */
  readonly vertex?: string;
  /** It has none if it draws only depth. */
  readonly fragment?: string;
  readonly constants?: Constants;
  readonly captured?: string[];
}

/** The factors of the new colour and of the old, and then those of their alphas. */
export type Blend = readonly [GLenum, GLenum, GLenum, GLenum];

/** How triangles are drawn. What is left out is off. */
export interface State {
  readonly blend?: Blend;
  /** What a fragment's depth must be to the stored one. Depth is reversed. */
  readonly depth?: GLenum;
  readonly writesDepth?: boolean;
  readonly culled?: GLenum;
  readonly alphaToCoverage?: boolean;
}

const devices = new WeakMap<WebGL2RenderingContext, Device>();
let losses: number[] = [];

/**
 * The page's one context. Its pictures have their top row first and their depth from 0 to 1, as WebGPU's have, so that
 * the same shaders serve both.
 */
export class Device implements WorkQueue {
  /** What each of its renderers is told if it is lost. */
  readonly users = new Set<(message: string) => void>();
  readonly lost: Promise<unknown>;
  readonly samples: number;
  /** Whether a shader can say which samples it covers. */
  readonly choosesSamples: boolean;
  /** How many a shader may read. */
  readonly mostTextures: number;

  readonly #programs = new Map<string, Program>();
  readonly #partNumbers = new Map<string, number>();
  readonly #shared = new Map<unknown, unknown>();
  readonly #toClipSpace: string;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly gl: WebGL2RenderingContext) {
    if (!(gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float')))
      throw new Error("this browser's WebGL2 cannot draw in half floats");
    const [most = 0] = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES) as Int32Array;
    this.samples = Math.min(most, 4);
    this.choosesSamples = this.samples === 4 && Boolean(gl.getExtension('OES_sample_variables'));
    this.mostTextures = gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS) as number;
    // Without it, depth is no finer than in 24 bits.
    const clip = gl.getExtension('EXT_clip_control');
    clip?.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT);
    this.#toClipSpace = `gl_PointSize=1.;gl_Position.y*=-1.;${clip ? '' : 'gl_Position.z+=gl_Position.z-gl_Position.w;'}`;
    // Metal and Direct3D would otherwise reorder the indices of every draw that has a flat input.
    const provoking = gl.getExtension('WEBGL_provoking_vertex');
    provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
    gl.disable(gl.DITHER);
    this.lost = new Promise((resolve) => gl.canvas.addEventListener('webglcontextlost', resolve));
    void this.lost.then(() => {
      if (this.users.size) losses.push(performance.now());
      for (const onLost of [...this.users]) onLost('The WebGL context was lost.');
    });
  }

  /** Gives the context up soon, unless it has a user by then. */
  idle(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(
      () => this.users.size || this.gl.getExtension('WEBGL_lose_context')?.loseContext(),
      IDLE_MS,
    );
  }

  /** What `create` makes, once for all the scenes of a page. */
  shared<T>(create: (device: Device) => T): T {
    if (!this.#shared.has(create)) this.#shared.set(create, create(this));
    return this.#shared.get(create) as T;
  }

  program({ parts = [], vertex = 'fullscreen', fragment = '', constants = {}, captured }: Recipe): Program {
    const numbers = this.#partNumbers;
    const ids = parts.map((part) => numbers.get(part) ?? numbers.set(part, numbers.size).get(part));
    const key = JSON.stringify([ids, vertex, fragment, constants]);
    let program = this.#programs.get(key);
    if (!program) {
      const all = [base, ...parts];
      const sources = [link(all, vertex, constants, this.#toClipSpace), link(all, fragment, constants)] as const;
      this.#programs.set(key, (program = new Program(this.gl, sources, captured)));
    }
    return program;
  }

  setState({ blend, depth, writesDepth = false, culled, alphaToCoverage }: State): void {
    const { gl } = this;
    const turn = (ability: GLenum, isOn: unknown): void => gl[isOn ? 'enable' : 'disable'](ability);
    turn(gl.BLEND, blend);
    turn(gl.DEPTH_TEST, depth);
    turn(gl.CULL_FACE, culled);
    turn(gl.SAMPLE_ALPHA_TO_COVERAGE, alphaToCoverage);
    if (blend) gl.blendFuncSeparate(...blend);
    if (depth) gl.depthFunc(depth);
    if (culled) gl.cullFace(culled);
    gl.depthMask(writesDepth);
  }

  /** Draws a shape whose corners its shader works out: by default, a triangle that covers the viewport. */
  fill(recipe: Recipe, bindings: Bindings, state: State = {}, corners = 3): void {
    const { gl } = this;
    this.setState(state);
    this.program(recipe).use(bindings);
    gl.bindVertexArray(null);
    gl.frontFace(gl.CW);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, corners);
  }

  /** Throws if something that was allocated since the last call was refused. */
  check(): void {
    const { gl } = this;
    const error = allocated.delete(gl) && gl.getError();
    if (!error) return;
    while (gl.getError());
    throw new Error(
      error === gl.OUT_OF_MEMORY ? 'the GPU is out of memory' : `WebGL gave error 0x${error.toString(16)}`,
    );
  }

  submit(): void {
    this.gl.flush();
  }

  async onSubmittedWorkDone(): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await until(() => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
    gl.deleteSync(fence);
  }
}

/** Shares what `create` makes of a key among all the scenes of a page. Give the result to `Device.shared`. */
export const pooled =
  <Key, Value extends { dispose(): void }>(create: (device: Device, key: Key) => Value) =>
  (device: Device): SharedPool<Key, Value> =>
    new SharedPool(
      (key) => create(device, key),
      (value) => value.dispose(),
    );

/** It rejects with a reason that a visitor can read. */
export async function openDevice(context: () => Promise<WebGL2RenderingContext>): Promise<Device> {
  losses = losses.filter((time) => performance.now() - time < LOSS_MEMORY_MS);
  if (losses.length > MOST_LOSSES) throw new Error('the graphics device keeps being reset');
  for (const delay of losses.length ? RETRY_DELAYS : []) {
    if (await context().catch(() => null)) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  const gl = await context();
  const device = devices.get(gl) ?? new Device(gl);
  devices.set(gl, device);
  device.idle();
  return device;
}
