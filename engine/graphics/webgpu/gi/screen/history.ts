import * as mat4 from '../../../../core/mat4.ts';
import { clamp } from '../../../../core/scalar.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';
import type { Viewpoint } from '../../../views/viewpoint.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { gBufferSize } from '../../passes/gbuffer/gbuffer.ts';
import type { PassFrame } from '../../passes/pass.ts';
import type { Disturbance } from './disturbances.ts';
import code from './history.wgsl';

const HISTORY = structLayout<
  | 'lastMatrix'
  | 'lastDepths'
  | 'siteSpan'
  | 'lastSiteSpan'
  | 'serial'
  | 'raysASite'
  | 'block'
  | 'rayBudget'
  | 'longestOfEmitters'
  | 'longest'
  | 'moved'
  | 'stirred'
  | 'stillness'
  | 'disturbanceCount'
  | 'disturbances'
>(code, 'History');
const DISTURBANCE = structLayout<'low' | 'width' | 'high'>(code, 'Disturbance');

/** A small picture has rays to spare for each site. In a large one, or on a slow device, sites take turns. */
const MOST_RAYS_A_SITE = 8;
const BLOCKS = [
  [1, 1],
  [2, 1],
  [2, 2],
];

/** A frame that changes must be quick. It casts a ray for so many pixels, but at least this share of the budget. */
const CHANGING = { pixelsARay: 8, share: 0.25 };

/** A still picture rests when each site has cast this many rays, but after no fewer and no more frames than these. */
const SETTLING_RAYS = 256;
const SETTLING_FRAMES = [32, 128] as const;
/** It goes on for this share of those frames after the probes have settled. */
const AFTER_PROBES = 0.25;

/** The frames of history while the light changes. Then it has this share of the frames since, so that early ones fade. */
const CHANGING_HISTORY = 12;
const HISTORY_GROWTH = 0.4;
/** Each reprojection blurs it a little. */
const MOVING_HISTORY = 32;
/** The strong emitters' shadows are sharper, and move with what casts them, however far that is. */
const EMITTERS_CHANGING_HISTORY = 3;
const CHANGING_FRAMES = 10;

export interface ScreenInputs {
  /** Rises with each change of the bodies or the emitters, and with each change of any light. */
  readonly worldRevision: number;
  readonly lightRevision: number;
  readonly disturbances: readonly Disturbance[];
  readonly rayBudget: number;
  readonly hasProbes: boolean;
  readonly probesSettled: boolean;
  readonly advancing: boolean;
}

interface Last extends Pick<ScreenInputs, 'worldRevision' | 'lightRevision'> {
  readonly view: Viewpoint;
  readonly origin: Vec3;
  readonly siteSpan: number[];
}

/** Says which of a view's frames take samples, and how long they are remembered. It fills the `History` of history.wgsl. */
export class ScreenHistory {
  readonly buffer: GPUBuffer;
  /** Of the last frame that took samples. */
  siteCounts = [0, 0];
  block = BLOCKS[0];
  raysASite = 0;

  private readonly floats = new Float32Array(HISTORY.length);
  private readonly words = new Uint32Array(this.floats.buffer);
  private last: Last | null = null;
  private framesLeft = 0;
  private readonly since = { world: 0, light: 0, anything: 0 };

  constructor(private readonly memory: GpuMemory) {
    this.buffer = memory.buffer('history', this.floats.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** False while more frames would improve the picture. */
  get settled(): boolean {
    return !this.framesLeft;
  }

  /** Returns whether this frame takes samples. With `isNew`, one that has no history yet needs it to. */
  advance(frame: PassFrame, inputs: ScreenInputs, isNew: boolean): boolean {
    const { floats, words, since } = this;
    const { worldRevision, lightRevision, advancing, probesSettled } = inputs;
    const siteSpan = gBufferSize(frame.viewpoint).map((side) => side / 2);
    const now = { view: frame.viewpoint, origin: vec3.clone(frame.origin), siteSpan, worldRevision, lightRevision };
    const last = this.last ?? now;
    const changed = isNew || frame.changed || !this.last || lightRevision !== last.lightRevision;
    if (!changed && !frame.view.drawn && !(advancing && !(this.settled && probesSettled))) return false;

    this.siteCounts = siteSpan.map(Math.ceil);
    const settling = clamp(Math.ceil(SETTLING_RAYS / this.shareRays(frame, inputs, changed)), ...SETTLING_FRAMES);
    const leastLeft = changed ? settling : probesSettled ? 0 : Math.ceil(AFTER_PROBES * settling);
    this.framesLeft = Math.max(this.framesLeft - 1, leastLeft);
    since.world = worldRevision === last.worldRevision ? since.world + 1 : 0;
    since.light = lightRevision === last.lightRevision ? since.light + 1 : 0;
    since.anything = changed ? 0 : since.anything + 1;

    const longest = frame.changed ? MOVING_HISTORY : Infinity;
    const ofEmitters = since.world < CHANGING_FRAMES ? EMITTERS_CHANGING_HISTORY : since.world;
    floats[HISTORY.longest] = Math.min(Math.max(CHANGING_HISTORY, HISTORY_GROWTH * since.light), longest);
    // A paused scene has no later frames in which to forget.
    floats[HISTORY.longestOfEmitters] = since.world || advancing ? Math.min(ofEmitters, longest) : 0;
    floats[HISTORY.stillness] = Math.min(since.anything / settling, 1);
    words[HISTORY.serial]++;
    words[HISTORY.rayBudget] = inputs.rayBudget;
    words[HISTORY.moved] = Number(frame.changed);
    words[HISTORY.stirred] = Number(changed);
    floats.set(siteSpan, HISTORY.siteSpan);
    this.writeLast(last, now.origin);
    this.writeDisturbances(inputs.disturbances, now.origin);
    this.memory.device.queue.writeBuffer(this.buffer, 0, floats);
    this.last = now;
    return true;
  }

  /** Has the next frame take the first samples again. */
  rewind(): void {
    this.words[HISTORY.serial] = 0;
  }

  dispose(): void {
    this.memory.free(this.buffer);
  }

  /** Returns the rays of a still frame for each site. Until there are probes to end in, none is cast. */
  private shareRays({ viewpoint }: PassFrame, { rayBudget, hasProbes }: ScreenInputs, changed: boolean): number {
    const sites = this.siteCounts[0] * this.siteCounts[1];
    const hurried = (viewpoint.width * viewpoint.height) / CHANGING.pixelsARay;
    const affordable = (changed ? clamp(hurried, CHANGING.share * rayBudget, rayBudget) : rayBudget) / sites;
    this.block = BLOCKS[clamp(Math.round(-Math.log2(affordable)), 0, BLOCKS.length - 1)];
    this.raysASite = hasProbes ? clamp(Math.floor(affordable), 1, MOST_RAYS_A_SITE) : 0;
    this.words[HISTORY.raysASite] = this.raysASite;
    this.words.set(this.block, HISTORY.block);
    return Math.min(rayBudget / sites, MOST_RAYS_A_SITE);
  }

  private writeLast({ view, origin: lastOrigin, siteSpan }: Last, origin: Vec3): void {
    const { floats } = this;
    const shift = vec3.subtract([0, 0, 0], origin, lastOrigin);
    const toLast = mat4.identity();
    mat4.setColumn(toLast, 3, ...shift, 1);
    floats.set(mat4.multiply(toLast, view.matrix, toLast), HISTORY.lastMatrix);
    floats.set([...view.forward, vec3.dot(shift, view.forward) - vec3.dot(view.eye, view.forward)], HISTORY.lastDepths);
    floats.set(siteSpan, HISTORY.lastSiteSpan);
  }

  private writeDisturbances(disturbances: readonly Disturbance[], origin: Vec3): void {
    this.words[HISTORY.disturbanceCount] = disturbances.length;
    disturbances.forEach(({ box, width }, i) => {
      const at = HISTORY.disturbances + i * DISTURBANCE.length;
      const placed = box.map((value, axis) => value - origin[axis % 3]);
      this.floats.set([...placed.slice(0, 3), width], at + DISTURBANCE.low);
      this.floats.set(placed.slice(3), at + DISTURBANCE.high);
    });
  }
}
