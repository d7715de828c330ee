import { STOP_FADE } from '../../engine/audio/playback/settings.ts';
import { attribute } from '../base/attribute.ts';
import { either, keyword, reference, text, time } from '../base/converters.ts';
import { define } from '../base/meep-element.ts';
import type { Described } from './describe.ts';
import type { HeldFiles } from './hold-files.ts';
import { renderingClock, soundEngine, type SoundEngine } from './sound-engine.ts';
import { SoundHandle } from './sound-handle.ts';
import { SoundingElement } from './sounding-element.ts';
import { spotOf, type Spot } from './spot.ts';
import { TriggerListeners, type TriggerTarget } from './trigger-listeners.ts';

const namesIn = (list: string | null): string[] => list?.match(/[^\s,]+/g) ?? [];

/** The rendering whose step is running, or `null` in live play. */
const presentClock = (): unknown => soundEngine.current?.SoundRuntime.rendering?.offline ?? null;

/** A sound played by DOM events. */
export class AudioTrigger extends SoundingElement {
  /** The names of the events that play it, with spaces or commas. */
  @attribute(text, 'click') playOn!: string;
  /** Events that stop what this trigger began. One that is also in `play-on` toggles. */
  @attribute(text, null) stopOn!: string | null;
  /** Whose events it hears. Left out, its parent's. */
  @attribute(either(keyword(['window', 'document'] as const), reference), null) for!: TriggerTarget;
  /** The least time between two plays. */
  @attribute(time, 0) cooldown!: number;

  private readonly listeners = new TriggerListeners(
    this,
    (event) => (this.coming = this.isConnected ? { event, spot: spotOf(this), hasPlace: this.hasPlace } : null),
    (event) => event === this.coming?.event && this.hear(),
  );
  /** The event that is being dispatched, and where the trigger stood when its capture phase began. */
  private coming: { event: Event; spot: Spot; hasPlace: boolean } | null = null;
  private readonly begun = new Map<SoundHandle, { clock: unknown; loops: boolean }>();
  private described: Described | null = null;
  private files: HeldFiles | null = null;
  private readonly told = new Set<string>();
  /** When it last played, on the page's clock or on a rendering's. */
  private last = { clock: null as unknown, time: -Infinity };

  /** @internal */
  override get hasPlace(): boolean {
    return super.hasPlace && (this.isWritten('position') || this.worldNode.parent !== this.worldNode.root);
  }

  /** The sounds that it began on the present clock, so that a rendering and live play do not disturb each other. */
  private get going(): [SoundHandle, { loops: boolean }][] {
    return [...this.begun].filter(([, { clock }]) => clock === presentClock());
  }

  /** Plays as its event would, whatever the cooldown. */
  play(): SoundHandle {
    return this.begin(spotOf(this), this.hasPlace);
  }

  /** Fades out all that this trigger began. */
  stop(options?: { fade?: number }): void {
    for (const [handle] of this.going) if (this.begun.delete(handle)) handle.stop(options);
  }

  protected override valueChanged(property: string): void {
    super.valueChanged(property);
    if (['playOn', 'stopOn', 'for'].includes(property)) this.listen();
  }

  protected override placementChanged(): void {
    super.placementChanged();
    this.listen();
  }

  protected soundChanged(engine: SoundEngine, described: Described, _sourceSet: boolean, asked: boolean): void {
    const before = this.files;
    const { spatial } = engine.settingsOf(described, {}, this.hasPlace);
    const files = (this.files = engine.holdFiles(described, spatial, asked ? null : before));
    before?.release();
    this.described = described;
    for (const handle of this.begun.keys()) handle.use((shot) => shot.configure(described));
    if (!files || files === before) return;
    this.told.clear();
    this.awaitFiles(
      files.settled.then(
        () => files === this.files && files.problems.forEach(({ message }) => this.tell('error', `${message}.`)),
      ),
    );
  }

  protected override released(): void {
    // An earlier listener for this same event removed the trigger, which must still sound.
    if (this.coming?.event.eventPhase) this.hear();
    super.released();
    this.listeners.stop();
    for (const handle of this.begun.keys()) handle.use((shot) => shot.endless && shot.stop(STOP_FADE));
    this.files?.release();
    this.files = this.described = this.coming = null;
  }

  private listen(): void {
    if (this.isConnected) this.listeners.listen(this.for, namesIn(`${this.playOn} ${this.stopOn ?? ''}`));
  }

  private hear(): void {
    const { coming } = this;
    if (!coming) return;
    this.coming = null;
    const { type } = coming.event;
    if (this.going.length && namesIn(this.stopOn).includes(type)) return this.stop();
    if (!namesIn(this.playOn).includes(type) || this.going.some(([, { loops }]) => loops)) return;
    const clock = presentClock();
    const time = clock ? renderingClock.time : performance.now() / 1000;
    // The allowance is for the rounding of a rendering's steps.
    if (clock === this.last.clock && time - this.last.time < this.cooldown - 1e-6) return;
    this.last = { clock, time };
    this.begin(coming.spot, coming.hasPlace);
  }

  private begin(spot: Spot, hasPlace: boolean): SoundHandle {
    this.open();
    this.refresh();
    const { described } = this;
    const handle = new SoundHandle({
      sound: this,
      from: this,
      described,
      overrides: {},
      player: this,
      spot,
      hasPlace,
      tell: (level, problem) => this.tell(level, problem),
    });
    const entry = { clock: presentClock(), loops: this.loop };
    this.begun.set(handle, entry);
    handle.use((shot) => (entry.loops = shot.endless));
    void handle.ended.then(() => this.begun.delete(handle));
    return handle;
  }

  /** However often it plays, it tells of each problem once. */
  private tell(level: 'error' | 'warning', problem: string): void {
    if (this.told.has(problem)) return;
    this.told.add(problem);
    if (level === 'error') this.fail(problem);
    else this.warn(problem);
  }
}

define('audio-trigger', AudioTrigger);

declare global {
  interface HTMLElementTagNameMap {
    'audio-trigger': AudioTrigger;
  }
}
