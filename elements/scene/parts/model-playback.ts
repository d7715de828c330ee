import { Player } from '../../../engine/animation/player.ts';
import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { Box } from '../../../engine/core/box.ts';
import { Rig } from '../../../engine/animation/rig.ts';
import { poseOnGpu } from '../../../engine/graphics/webgpu/gpu-scene/skinning/gpu-poser.ts';
import type { Scene } from '../../../engine/scene/scene.ts';
import { Soundscape } from '../../../engine/audio/playback/soundscape.ts';
import type { Body } from '../../../engine/world/body.ts';
import type { Clip } from '../../../engine/world/rig.ts';
import { attributesOf, type AttributeSpec } from '../../base/attribute.ts';
import type { PlacedElement } from '../../base/placed-element.ts';
import { expectedNames } from './part-names.ts';

/** The attributes of a `<meep-model>` that play an animation. */
export interface PlaybackHost extends PlacedElement {
  readonly animation: string | readonly string[] | null;
  readonly loop: boolean;
  readonly speed: number;
  readonly fade: number;
  readValue(spec: AttributeSpec, written?: boolean): unknown;
}

/** Plays what the attributes of a `<meep-model>` ask for, in the scene's time or a rendering's. */
export class ModelPlayback {
  readonly #rig: Rig;
  readonly #player: Player;
  #scene: Scene | null = null;
  #leaveFrames: (() => void) | undefined;
  #leaveSteps: (() => void) | undefined;

  constructor(
    private readonly host: PlaybackHost,
    private readonly instance: ModelInstance,
  ) {
    poseOnGpu();
    this.#rig = new Rig(instance);
    this.#player = new Player(this.#rig.channels);
    this.#readPace();
    this.#play(0);
    if (host.isWritten('currentTime')) this.#seek();
    this.join(host.scene);
  }

  get time(): number {
    return this.#player.time;
  }

  tightBounds(body: Body): Readonly<Box> {
    return this.#rig.tightBounds(body);
  }

  /** Completes "expected ..." for an animation that the model lacks, unless it has none at all. */
  expectedAnimations(wanted: string): string | undefined {
    const names = this.instance.model.clips.map(({ name }) => name);
    return names.length ? expectedNames('animation', wanted, names) : undefined;
  }

  join(scene: Scene | null): void {
    this.dispose();
    this.#scene = scene;
    if (scene) this.#leaveSteps = Soundscape.of(scene).stepped.listen((dt) => this.#advance(dt));
    this.#show();
  }

  changed(property: string): void {
    if (property === 'animation') this.#play(this.host.fade);
    else if (property === 'currentTime') this.#seek();
    else this.#readPace();
    this.#show();
  }

  dispose(): void {
    this.#leaveFrames?.();
    this.#leaveSteps?.();
    this.#leaveFrames = this.#leaveSteps = undefined;
    this.#scene = null;
  }

  #readPace(): void {
    const { speed, loop } = this.host;
    this.#player.pace = { speed, loop };
  }

  /** An unknown name changes nothing. */
  #play(fade: number): void {
    const { clips } = this.instance.model;
    const named = (wanted: string): readonly Clip[] | undefined => {
      const clip = clips.find(({ name }) => name === wanted);
      return clip ? [clip] : wanted === '*' ? clips : undefined;
    };
    const found = [this.host.animation ?? []].flat().map(named);
    if (found.every((each) => each !== undefined)) this.#player.play(found.flat(), fade);
  }

  #seek(): void {
    const { host } = this;
    const scene = this.#scene;
    const player = this.#player;
    const spec = attributesOf(host.constructor).get('current-time') as AttributeSpec;
    player.seek(host.readValue(spec, true) as number);
    // Where time stands still, a fade would hide the pose that was asked for.
    if (scene?.paused && !scene.stepping && !Soundscape.of(scene).rendering) player.finishFade();
  }

  #advance(dt: number): void {
    if (!this.#player.moving) return;
    const ended = this.#player.advance(dt);
    this.#show();
    if (ended) this.host.dispatchEvent(new Event('ended'));
  }

  #show(): void {
    const player = this.#player;
    const rig = this.#rig;
    const scene = this.#scene;
    rig.apply(player.pose());
    rig.setPlaying(player.moving ? player.clips : []);
    if (player.moving) this.#leaveFrames ??= scene?.addFrameHook('script', { update: (_, dt) => this.#onFrame(dt) });
  }

  /** It leaves the frames only here. Leaving and joining again within one would run it twice. */
  #onFrame(dt: number): boolean {
    if (!Soundscape.of(this.#scene).rendering) this.#advance(dt);
    if (this.#player.moving) return true;
    this.#leaveFrames?.();
    this.#leaveFrames = undefined;
    return false;
  }
}
