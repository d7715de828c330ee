import type { ParameterValue } from '../../engine/audio/events/description.ts';
import { messageOf } from '../../engine/core/errors.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { Emitter } from '../../engine/audio/playback/emitter.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { SoundRuntime } from '../../engine/audio/playback/runtime.ts';
import { Change } from '../../engine/world/change.ts';
import { WorldNode, type NodeObserver } from '../../engine/world/node.ts';
import { STOP_FADE, type SoundSettings } from '../../engine/audio/playback/settings.ts';
import { describeArgument, overlay, type Described } from './describe.ts';
import { settingsOf } from './settings.ts';
import type { Overrides } from './sound-tags.ts';
import { scenesInPage, type Spot } from './spot.ts';

export interface OneShotRequest {
  /** The sound in any form that `playSound` takes, and the element that its URLs and references start from. */
  readonly sound: unknown;
  readonly from: Element;
  /** The description, if it has been read already. `sound` is then ignored. */
  readonly described?: Described | null;
  /** These are laid over the sound's own settings. */
  readonly overrides: Overrides;
  /** Gives the settings that belong to a place, such as `doppler`. */
  readonly player: Partial<SoundSettings>;
  /** Where it plays. With none, it has no position. */
  readonly spot: Spot | null;
  readonly hasPlace: boolean;
  readonly tell: (level: 'error' | 'warning', problem: string) => void;
  /** It is called once, with whether the sound ran out. */
  readonly onFinished: (ranOut: boolean) => void;
}

/** A sound that plays once, or loops until it is stopped, and then frees itself. */
export class OneShot implements NodeObserver {
  private readonly node = new WorldNode();
  private readonly emitter: Emitter;
  private readonly scene: Scene | null;
  private readonly stopListening: (() => void) | undefined;
  private readonly lastPosition: Vec3;
  private ranOut = false;
  private finished = false;

  constructor(
    described: Described,
    private readonly request: OneShotRequest,
  ) {
    const { spot, tell } = request;
    // One with no scene that a rendering's step sets off is part of that rendering.
    const scape = Soundscape.of(spot?.scene ?? SoundRuntime.rendering?.scape.scene ?? null);
    this.scene = scape.scene;
    this.scene?.loading.needBodies();
    this.lastPosition = spot ? [...spot.position] : [0, 0, 0];
    this.node.parent = spot?.node ?? null;
    if (!spot?.node || this.isAdrift) this.anchor();
    this.node.observe(this);

    this.emitter = new Emitter({
      node: this.node,
      scape,
      settings: settingsOf(described, request.player, request.hasPlace),
      announce: (event) => (this.ranOut ||= event === 'ended'),
      report: ({ message }) => tell('error', `${message}.`),
      warn: (message) => tell('warning', `${message}.`),
      finished: () => this.finish(),
    });
    this.emitter.moveTo(scape, !spot?.scene || spot.inHud);
    void this.emitter.load(described.root);
    this.emitter.playback.play();
    // A scene that has left the page would hold it for ever.
    const { scene } = this;
    this.stopListening = scene?.stateChanged.listen(() => scenesInPage.has(scene) || this.finish(STOP_FADE));
  }

  get endless(): boolean {
    return this.emitter.playback.endless;
  }

  /** Takes new settings, but keeps the clips that it began with. */
  configure(described: Described): void {
    this.emitter.configure(settingsOf(described, this.request.player, this.request.hasPlace));
  }

  stop(fade: number): void {
    if (this.finished) this.emitter.playback.stop(fade);
    else this.finish(fade);
  }

  fadeTo(factor: number, seconds: number): void {
    this.emitter.playback.track.fadeTo(factor, seconds);
  }

  setParameter(name: string, value: ParameterValue | null): void {
    this.emitter.setParameter(name, value);
  }

  nodeChanged(change: number): void {
    if (!this.isAdrift) this.node.worldPosition(this.lastPosition);
    // It checks again in a microtask, since what it follows may only be moving to another parent.
    else if (change & Change.Presence) queueMicrotask(() => !this.finished && this.isAdrift && this.anchor());
  }

  private get isAdrift(): boolean {
    return this.scene !== null && this.node.root !== this.scene.world;
  }

  /** Leaves the sound where it last was, once what it followed has gone from the scene. */
  private anchor(): void {
    this.node.position = this.lastPosition;
    this.node.parent = this.scene?.world ?? null;
  }

  private finish(fade?: number): void {
    if (this.finished) return;
    this.finished = true;
    this.stopListening?.();
    this.emitter.dispose(fade);
    this.node.unobserve(this);
    this.node.parent = null;
    this.request.onFinished(this.ranOut);
  }
}

/** Returns `null`, having told why, if there is nothing to play. */
export function startOneShot(request: OneShotRequest): OneShot | null {
  const { overrides, spot } = request;
  try {
    const base = request.described ?? describeArgument(request.sound, request.from);
    if (!spot?.scene || scenesInPage.has(spot.scene)) return new OneShot(overlay(base, overrides), request);
  } catch (error) {
    request.tell('error', `cannot be played: ${messageOf(error)}.`);
  }
  request.onFinished(false);
  return null;
}
