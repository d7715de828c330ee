import type { Scene } from '../../engine/scene/scene.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';

/** Steps that add up to a door's duration may fall short of it by a rounding error. */
const ROUNDING = 1e-9;

/** Takes a door's openness to its `open`, in the scene's time or a rendering's. */
export class DoorMotion {
  openness = 0;

  private scene: Scene | null = null;
  /** How time stood when the door entered its scene. */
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
    // Time stands still in a scene where nothing changes, and a door with no children changes nothing.
    scene.requestFrame();
    this.head();
  }

  /** It has left the page. */
  reset(): void {
    this.arrival = null;
    this.head();
  }

  /** `open` or `duration` has changed. */
  head(): void {
    const { scene, arrival, door } = this;
    const scape = Soundscape.of(scene);
    // A rendering's time is its own, so one that is over leaves the door as new as it was.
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
