import { differ } from '../../core/differ.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Renderer } from '../backend.ts';
import type { Look } from '../look.ts';
import type { RenderView } from '../views/view.ts';
import { jittered, MOST_UPSCALING } from './jitter.ts';
import { Pace, type TracedRays } from './pace.ts';

/** Time passes only in a `frame`. An `edit` is a paused scene's redraw, and a script waits for a picture on `demand`. */
export type Occasion = 'frame' | 'edit' | 'demand';

/** Draws the camera's view at a share of the full width and height, as `complete` leaves it. Returns whether it drew. */
type Draw = (scale: number, complete?: (view: RenderView) => RenderView) => boolean;

/** Work that traces a budget of rays in each frame until its result has converged, as bounced light does. */
export interface RayWork {
  /** Whether the picture now shows it. */
  readonly shown: boolean;
  /** Whether more rays would change nothing, as of the last frame. */
  readonly refined: boolean;
  /** Whether a slow device may trace less than the budget. */
  readonly adaptsRays: boolean;
  /** Whether a smaller picture can be upscaled over time. Asking fetches the code for that. */
  upscales(): boolean;
  /** A new object counts as a change in the scene. */
  readonly settings: object;
  /** Describes the frame that has just been drawn. */
  traced(): TracedRays;
  /** Rays are traced only in a frame that is `advancing`, and then this share of the budget. */
  beforeFrame(advancing: boolean, rayShare: number): void;
  /** If a frame was drawn, `finished` resolves after it, to the milliseconds of its rays where they were measured. */
  afterFrame(finished: Promise<number | undefined> | null): void;
}

/**
 * Paces a scene that runs by itself: it puts frames off while the GPU is behind, and lowers the ray budget and then
 * the resolution (dynamic resolution) of a slow device until the scene is at rest.
 */
export class FramePacer {
  rayWork: RayWork | null = null;
  /** Whether the last picture was smaller than the canvas asks for. */
  reduced = false;

  private readonly pace = new Pace(() => this.scene.running && !this.atRest);
  /** All that the last frame was drawn from. */
  private seen: unknown[] = [];
  private moving = false;
  private putOff = false;
  private frames = 0;

  constructor(private readonly scene: Scene) {}

  /** Draws, or puts the frame off. Returns whether it drew. */
  frame(renderer: Renderer, look: Look, pixels: number, occasion: Occasion, draw: Draw): boolean {
    const { scene, pace } = this;
    // The path tracer has a pace of its own, and would lose its samples at each change of size.
    const byItself = occasion !== 'demand' && !scene.stepping && look.view !== 'reference';
    this.putOff = byItself && pace.busy;
    if (this.putOff) return false;

    const work = this.rayWork?.shown ? this.rayWork : null;
    const advancing = occasion === 'frame';
    const governed = byItself && advancing;
    this.moving = this.takeChanges(renderer, look, work);
    pace.governor.adaptsRays = work?.adaptsRays ?? false;
    const affordable = pace.scaleFor(pixels, this.moving, work?.refined ?? true);
    if (!governed) pace.endMotion();
    const scale = governed ? affordable : 1;

    work?.beforeFrame(advancing, governed ? pace.governor.rayShare : 1);
    const shown = scale < 1 && work?.upscales() ? Math.min(MOST_UPSCALING * scale, 1) : scale;
    const drawn = shown > scale ? draw(shown, (view) => jittered(view, scale / shown, this.frames++)) : draw(scale);
    this.reduced = scale < 1;
    const finished = drawn && (byItself || work) ? this.follow(renderer, governed, work) : null;
    work?.afterFrame(finished);
    // Nothing else may ask for the frame that restores the full size.
    if (this.reduced) scene.requestFrame();
    return drawn;
  }

  private get atRest(): boolean {
    const { rayWork } = this;
    return !this.moving && !this.reduced && (!rayWork?.shown || rayWork.refined);
  }

  /** Whether anything that can be seen has changed since the last call. */
  private takeChanges(renderer: Renderer, look: Look, work: RayWork | null): boolean {
    const { node, lens } = this.scene.camera;
    const revision = renderer.sync(node.worldPosition());
    const before = this.seen;
    const sky = [look.sky, look.skyIntensity, look.skyRotation];
    this.seen = [revision, ...node.matrix, lens.fov, lens.halfHeight, lens.near, lens.far, ...sky, work?.settings];
    return differ(this.seen, before);
  }

  private async follow(renderer: Renderer, governed: boolean, work: RayWork | null): Promise<number | undefined> {
    const rayTime = await this.pace.follow(renderer, governed, work?.traced() ?? null);
    if (this.putOff) this.scene.requestFrame();
    return rayTime;
  }
}
