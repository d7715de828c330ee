import type { Rolloff } from '../../engine/acoustics/direct/rolloff.ts';
import type { Panning } from '../../engine/audio/spatializer/arrival.ts';
import type { SoundDescription, Steal } from '../../engine/audio/events/description.ts';
import { messageOf } from '../../engine/core/errors.ts';
import { DEFAULT_MAX_INSTANCES, DEFAULT_SOUND } from '../../engine/audio/playback/settings.ts';
import { attribute } from '../base/attribute.ts';
import { either, flag, integer, keyword, number, reach, text, time, volume } from '../base/converters.ts';
import { LazyController } from '../base/lazy-controller.ts';
import { PlacedElement } from '../base/placed-element.ts';
import type { Described } from './describe.ts';
import { soundEngine, type SoundEngine } from './sound-engine.ts';
import { SoundLink } from './sound-link.ts';
import type { ChildFields } from './sound-tags.ts';
import { curve, pitch, sound, sources, type SoundValue } from './sound-values.ts';

/**
 * A tag that describes a sound: by `src`, by `sound`, or by one child clip or container.
 *
 * @group Sound
 */
export abstract class SoundElement extends PlacedElement {
  /** A sound file, or the same sound in several formats, with commas. The first that works is used. */
  @attribute(sources, null) src!: string | null;
  /** A reference to another sound, whose settings serve where this tag has none. The property also takes a description. */
  @attribute(sound, null) sound!: SoundValue | null;
  /** The name of the bus that it plays on. */
  @attribute(text, DEFAULT_SOUND.bus) bus!: string;
  /** Multiplies with the volumes of its clips and its bus. */
  @attribute(volume, DEFAULT_SOUND.volume) volume!: number;
  /** The rate at which it plays, or semitones with `st`. */
  @attribute(pitch, DEFAULT_SOUND.pitch) pitch!: number;
  /** Plays again whenever it ends. */
  @attribute(flag, DEFAULT_SOUND.loop) loop!: boolean;
  /** Where in the clip a loop starts again. */
  @attribute(time, DEFAULT_SOUND.loopStart) loopStart!: number;
  /** Where in the clip a loop turns back. 0 is the end of the clip. */
  @attribute(time, DEFAULT_SOUND.loopEnd) loopEnd!: number;
  /** When a scene has more loops than `voices`, higher priorities are heard first. */
  @attribute(number(), DEFAULT_SOUND.priority) priority!: number;
  /** How many of this sound may play at once. It binds a loop only where it is written. */
  @attribute(integer({ min: 1 }), DEFAULT_MAX_INSTANCES) maxInstances!: number;
  /** Past `max-instances`, which one stops to let this one play. With `none`, this one is refused. */
  @attribute(keyword<Steal>(['oldest', 'quietest', 'none']), DEFAULT_SOUND.steal) steal!: Steal;
  /** Whether its place matters. Outside a scene, in the `hud` slot and on the `music` bus, the default is off. */
  @attribute(flag, (element: SoundElement) => element.hasPlace && element.bus !== 'music') spatial!: boolean;
  /** `hrtf` is for headphones, and `stereo` pans with equal power. */
  @attribute(keyword<Panning>(['hrtf', 'stereo', 'none']), DEFAULT_SOUND.panning) panning!: Panning;
  /** Within this many metres it is at full volume. */
  @attribute(number({ above: 0 }), DEFAULT_SOUND.distanceMin) distanceMin!: number;
  /** Beyond this many metres it is silent. */
  @attribute(reach, DEFAULT_SOUND.distanceMax) distanceMax!: number;
  /** How it weakens with distance: by name, or as a curve over metres. */
  @attribute(either(keyword(['inverse', 'linear', 'none'] as const), curve), DEFAULT_SOUND.rolloff) rolloff!: Rolloff;

  /** @internal */
  readonly link: SoundLink = new SoundLink(this, () => this.edited());
  private readonly code: LazyController<SoundEngine, SoundEngine> = new LazyController(this, {
    module: soundEngine,
    what: 'the sound engine',
    create: (engine) => engine,
    // A sound that moves in every frame must not ask again in every frame.
    wanted: (property) => this.active && this.isConnected && (!property || property === 'src' || property === 'sound'),
    finished: () => {
      this.refresh();
      this.opened();
    },
  });
  /** `src` or `sound` was set since the last `soundChanged`. */
  private sourceSet = true;
  private sourcesSeen = 0;
  private stale = true;
  private refusal = '';
  private loading: Promise<unknown> | null = null;

  /** @internal Whether it stands somewhere in a scene. */
  get hasPlace(): boolean {
    return this.scene !== null && !this.inHud;
  }

  /** @internal */
  get childFields(): ChildFields | null {
    return null;
  }

  /** @internal It is set while the tag is in the page, once the engine has come and a lazy scene has woken. */
  protected get engine(): SoundEngine | null {
    return this.code.current;
  }

  /** Its sound as plain data that `JSON.stringify` can store, or `null` if it has none. */
  async describe(): Promise<SoundDescription | null> {
    const described = (await soundEngine.load()).describe(this, this);
    return described.root && (described as SoundDescription);
  }

  /** Its sound or its settings have changed, or the engine has come. With `asked`, what failed is to be fetched again. */
  protected abstract soundChanged(engine: SoundEngine, described: Described, sourceSet: boolean, asked: boolean): void;

  /** The engine has come, or never will. */
  protected opened(): void {}

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    if (property === 'sound') this.link.follow(this.sound);
    if (property === 'src') SoundLink.sourcesSet++;
    this.sourceSet ||= property === 'src' || property === 'sound';
    if (this.sourceSet || property in DEFAULT_SOUND) this.link.changed();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.link.placed();
    if (!this.inHud) this.scene?.loading.needBodies();
    if (this.loading) void this.scene?.loading.track(this.loading);
  }

  protected override released(): void {
    this.code.reset();
    this.loading = null;
    this.stale = this.sourceSet = true;
  }

  /** For a script that is waiting: takes up the engine at once if it is there, and does not wait for a lazy scene. */
  protected open(): void {
    if (this.active) this.code.request(true);
  }

  /** Reads the sound again if it was edited. Edits are gathered until the script that makes them ends, or plays it. */
  protected refresh(): void {
    const { engine, sourceSet } = this;
    if (!engine || !this.stale || !this.isConnected) return;
    this.stale = false;
    let described;
    try {
      described = engine.describe(this, this);
      this.refusal = '';
    } catch (error) {
      if (this.refusal !== messageOf(error)) this.fail(`cannot be played: ${(this.refusal = messageOf(error))}.`);
      return;
    }
    this.sourceSet = false;
    const asked = sourceSet || this.sourcesSeen !== SoundLink.sourcesSet;
    this.sourcesSeen = SoundLink.sourcesSet;
    this.soundChanged(engine, described, sourceSet, asked);
  }

  /** Holds back its scene's `ready` until its files have loaded or failed. */
  protected awaitFiles(work: Promise<unknown>): void {
    const arrived = this.scene?.loading.countFile();
    const loading = work.then(() => {
      arrived?.();
      if (this.loading === loading) this.loading = null;
    });
    this.loading = loading;
    void this.scene?.loading.track(loading);
  }

  private edited(): void {
    this.stale = true;
    if (this.engine) queueMicrotask(() => this.refresh());
  }
}
