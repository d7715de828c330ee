import type { Scene } from '../../engine/scene/scene.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';

/** Steps that add up to a door's duration may fall short of it by a rounding error. */
const ROUNDING = 1e-9;

/** Takes a door's openness to its `open`, in the scene's time or a rendering's. */
export class DoorMotion {
  openness = 0;

  private scene: Scene | null = null;
  /** The time at which the door entered its scene. Until time passes, a door jumps to `open` and does not swing. */
  private arrival: { scene: Scene; time: number; rendering: boolean; stepped?: true } | null = null;
  private leaveFrames: (() => void) | undefined;
  private leaveSteps: (() => void) | undefined;

  constructor(
    private readonly door: EventTarget & { readonly open: boolean | number; readonly duration: number },
    private readonly onMove: () => void,
  ) {}

  join(scene: Scene | null): void {
    this.stop();
    this.leaveSteps?.();
    this.scene = scene;
    // A move within the scene passes through here with none, and must not end a swing.
    if (!scene) return;
    const scape = Soundscape.of(scene);
    if (this.arrival?.scene !== scene) this.arrival = { scene, time: scene.time, rendering: scape.rendering };
    const { arrival } = this;
    this.leaveSteps = scape.stepped.listen((dt) => {
      arrival.stepped = true;
      this.advance(dt);
    });
    // A still scene runs no frames, and a door with no children would not wake it, so its time would never pass.
    scene.requestFrame();
    this.head();
  }

  /** Call it when the door has left the page. */
  reset(): void {
    this.arrival = null;
    this.head();
  }

  /** Sets off towards `open`. Call it when that or `duration` has changed. */
  head(): void {
    const { scene, arrival, door } = this;
    const scape = Soundscape.of(scene);
    // An offline rendering has a clock of its own, so only one that is still running counts as time passed.
    const rendered = scape.rendering && (!arrival?.rendering || arrival.stepped);
    const isNew = scene?.time === arrival?.time && !rendered;
    if (!scene || isNew) this.moveTo(Number(door.open));
    else if (!door.duration) this.advance(1);
    else if (this.isMoving) {
      this.leaveFrames ??= scene.addFrameHook('script', {
        update: (_, dt) => {
          if (!scape.rendering) this.advance(dt);
          return this.isMoving;
        },
      });
    }
    if (!this.isMoving) this.stop();
  }

  private get isMoving(): boolean {
    return this.openness !== Number(this.door.open);
  }

  private advance(dt: number): void {
    if (!this.isMoving) return;
    const target = Number(this.door.open);
    const gap = target - this.openness;
    const stride = dt / this.door.duration;
    this.moveTo(Math.abs(gap) > stride + ROUNDING ? this.openness + Math.sign(gap) * stride : target);
    if (this.isMoving) return;
    this.stop();
    this.door.dispatchEvent(new Event('meep-rest'));
  }

  private moveTo(openness: number): void {
    if (openness === this.openness) return;
    this.openness = openness;
    this.onMove();
  }

  private stop(): void {
    this.leaveFrames?.();
    this.leaveFrames = undefined;
  }
}
