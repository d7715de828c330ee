import { differ } from '../../../core/differ.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import { Display } from '../../display.ts';
import type { Room } from '../../probes/cpu/job.ts';
import type { ProbeVolume } from '../../probes/cpu/probe-volume.ts';
import { perspective } from '../../views/view.ts';
import { GlBuffer, GlTexture } from '../device/resources.ts';
import type { WebGl2Renderer } from '../renderer.ts';
import type { Shading } from '../scene/types.ts';
import { GlTarget } from '../target.ts';
import captureCode from './capture.wgsl?glsl';
import { REFLECTION_HEIGHT, REFLECTION_LEVELS } from './constants.ts';
import code from './reflection.wgsl?glsl';

const FACE_SIDE = 320;
/** Each face's right, up and back. */
const FACES = [
  [1, 0, 0, 0, 1, 0, 0, 0, 1],
  [-1, 0, 0, 0, 1, 0, 0, 0, -1],
  [0, 0, 1, 0, 1, 0, -1, 0, 0],
  [0, 0, -1, 0, 1, 0, 1, 0, 0],
  [1, 0, 0, 0, 0, 1, 0, -1, 0],
  [1, 0, 0, 0, 0, -1, 0, 1, 0],
];
/** Shares of the room's least side: how near a face draws, and how far outside the room a surface still reflects it. */
const [NEAR, MARGIN] = [0.005, 0.2];
/** It is another room once a wall has moved by this share of the room's size. */
const SAME_ROOM = 0.2;
/** While the light has not settled, the rays that are traced before another room is captured, and the same one. */
const [FIRST_WAIT, WAIT] = [200_000, 1_500_000];

const leastSide = ({ box }: Room): number => Math.min(box[3] - box[0], box[4] - box[1], box[5] - box[2]) || 1e-6;

/** A camera that moves about a room finds it a little different each time. */
const isSameRoom = (a: Room | null, b?: Room | null): boolean =>
  Boolean(
    a && b && a.box.every((side, i) => Math.abs(side - b.box[i]) < SAME_ROOM * (b.box[3 + (i % 3)] - b.box[i % 3])),
  );

const stateOf = ({ pool, settings, edits }: ProbeVolume): unknown[] => [pool, edits.state, settings.intensity];

/** A capture that is under way. */
interface Capture {
  readonly room: Room;
  readonly target: GlTarget;
  readonly joined: GlTexture;
  faces: number;
  /** What radiance is multiplied by as it is stored. */
  preExposure: number;
}

/** A picture of the camera's room, for shiny surfaces to reflect. */
export class Reflection {
  /** Set while a face is being drawn. */
  isDrawing = false;

  private shown: Pick<Capture, 'room' | 'preExposure'> | null = null;
  private capture: Capture | null = null;
  /** How things stood as the last capture began. */
  private begun: { room: Room | null; settled: boolean; state: unknown[]; rays: number } | null = null;
  private picture: GlTexture;
  private readonly uniforms: GlBuffer;

  constructor(private readonly renderer: WebGl2Renderer) {
    this.uniforms = renderer.memory.own(new GlBuffer(renderer.device.gl));
    this.picture = this.createTexture(1);
  }

  /** Whether a frame now would draw some of a capture. */
  isDue(volume: ProbeVolume): boolean {
    return this.capture !== null || this.isOutdated(volume);
  }

  /** Goes on with a capture, or starts one if that is due. The last picture shows until the new one is whole. */
  advance(volume: ProbeVolume): void {
    if (this.isOutdated(volume) && (volume.settled || !this.capture)) this.start(volume);
    const { capture } = this;
    if (!capture) return;
    const { scene } = this.renderer.host;
    const last = scene.running && !scene.stepping && !volume.settled ? capture.faces : FACES.length - 1;
    while (capture.faces <= last && this.drawFace(capture)) capture.faces++;
    if (capture.faces === FACES.length) this.finish(capture);
  }

  shading(origin: Vec3Like, intensity: number): Shading {
    const { shown } = this;
    const values = new Float32Array(12).fill(1, 7, 8);
    if (shown) {
      const { point, box } = shown.room;
      const [at, low, high] = [point, box, box.slice(3)].map((place) => vec3.subtract([0, 0, 0], place, origin));
      // The picture has the bounced light at its intensity already, and is about to be scaled by that again.
      values.set([
        ...at,
        1 / shown.preExposure / Math.max(intensity, 1),
        ...low,
        MARGIN * leastSide(shown.room),
        ...high,
      ]);
    }
    return { parts: [code], bindings: { room: this.uniforms.fill(values), roomPicture: this.picture } };
  }

  dispose(): void {
    this.endCapture();
    this.renderer.memory.free(this.picture, this.uniforms);
  }

  private isOutdated(volume: ProbeVolume): boolean {
    const { room, settled } = volume;
    const { begun } = this;
    if (!room && !begun?.room) return false;
    const waited = volume.rays - (begun?.rays ?? 0);
    if (!isSameRoom(room, begun?.room) || !begun) return settled || waited > FIRST_WAIT;
    if (!differ(stateOf(volume), begun.state) && begun.settled) return false;
    return settled || waited > WAIT;
  }

  private start(volume: ProbeVolume): void {
    const { renderer } = this;
    const { room, settled } = volume;
    this.endCapture();
    this.begun = { room, settled, state: stateOf(volume), rays: volume.rays };
    if (room)
      this.capture = {
        room,
        target: new GlTarget(renderer),
        joined: this.createTexture(REFLECTION_HEIGHT),
        faces: 0,
        preExposure: 0,
      };
    else this.shown = null;
  }

  private createTexture(height: number, levels = 1): GlTexture {
    const { gl } = this.renderer.device;
    return this.renderer.memory
      .own(new GlTexture(gl, gl.RGBA16F, 2 * height, height, { levels }))
      .set(gl.TEXTURE_WRAP_S, gl.REPEAT);
  }

  /** Returns false if some of its code is still on its way. */
  private drawFace(capture: Capture): boolean {
    const { picture, exposure } = this.renderer.canvas;
    const plain = {
      view: 'lit',
      toneMapping: 'none',
      background: null,
      bloom: 0,
      groundShadow: 0,
      fog: 'off',
    } as const;
    const look = { ...this.renderer.host.scene.system(Display).look, ...plain, exposure: exposure.value || 1 };
    // The size of a picture sets that of its shadow maps, which it shares with the canvas.
    const { width, height } = picture ?? { width: FACE_SIDE, height: FACE_SIDE };
    const { room, target, joined } = capture;
    const [right, up, back] = [0, 3, 6].map((at) => FACES[capture.faces].slice(at, at + 3));
    const pose = [...right, 0, ...up, 0, ...back, 0, ...room.point, 1];
    const projection = perspective(1, 1, NEAR * leastSide(room), Infinity);
    this.isDrawing = true;
    try {
      if (!target.draw({ views: [{ pose, projection, viewport: [0, 0, FACE_SIDE, FACE_SIDE] }], look, width, height }))
        return false;
    } finally {
      this.isDrawing = false;
    }
    const { texture, preExposure } = target.views[0].color;
    capture.preExposure ||= preExposure;
    joined.drawTo();
    const face = this.uniforms.fill(Float32Array.of(...right, capture.preExposure / preExposure, ...up, 0, ...back, 0));
    this.renderer.device.fill({ parts: [captureCode], fragment: 'joinFace' }, { face, roomPicture: texture });
    return true;
  }

  /** Each level is drawn into a texture of its own, since some drivers will not read one level while they draw another. */
  private finish(capture: Capture): void {
    const { device, memory } = this.renderer;
    const { gl } = device;
    if (this.picture.levels === 1) {
      memory.free(this.picture);
      this.picture = this.createTexture(REFLECTION_HEIGHT, REFLECTION_LEVELS);
    }
    let finer = capture.joined.drawTo();
    for (let level = 0; level < REFLECTION_LEVELS; level++) {
      if (level) {
        const blurred = this.createTexture(REFLECTION_HEIGHT >> level).drawTo();
        device.fill({ parts: [captureCode], fragment: 'blurRoom' }, { roomPicture: finer });
        memory.free(finer);
        finer = blurred;
      }
      this.picture.bind().copyTexSubImage2D(gl.TEXTURE_2D, level, 0, 0, 0, 0, finer.width, finer.height);
    }
    memory.free(finer);
    this.shown = { room: capture.room, preExposure: capture.preExposure };
    this.endCapture();
  }

  private endCapture(): void {
    const { capture } = this;
    this.capture = null;
    capture?.target.dispose();
    this.renderer.memory.free(capture?.joined);
  }
}
