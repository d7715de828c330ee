import type { Propagation } from '../../engine/acoustics/propagation.ts';
import type { RenderAudioOptions } from '../../engine/audio/playback/render-audio.ts';
import { DEFAULT_SOUND } from '../../engine/audio/playback/settings.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { either, reference, vector } from '../base/converters.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { quote } from '../base/problems.ts';
import { resolveReference } from '../base/references.ts';
import type { Place, SceneSound, SoundHost } from '../scene/sound-slot.ts';
import { offerSoundButton } from './sound-button.ts';
import { renderingClock, soundEngine } from './sound-engine.ts';
import { SoundingElement } from './sounding-element.ts';
import { scenesInPage } from './spot.ts';

const place = either(vector, reference);

/** All that a `<meep-scene>` does about sound. */
export class AttachedSound implements SceneSound {
  private readonly scape: Soundscape;

  constructor(private readonly host: SoundHost) {
    this.scape = Soundscape.of(host.engine);
    offerSoundButton(this.scape, () => host.renderRoot as ShadowRoot);
    this.settingsChanged();
  }

  get voices(): SceneSound['voices'] {
    return soundEngine.current?.SoundRuntime.of(this.scape.scene).voices;
  }

  settingsChanged(): void {
    const { scape } = this;
    const { volume, muted, voices, air, seed, minTransmission } = this.host;
    scape.volume = muted ? 0 : volume;
    scape.voices = voices;
    scape.environment.seed = seed;
    scape.environment.minTransmission = minTransmission;
    scape.environment.air = air === 'off' ? null : { temperature: air[0], humidity: air[1] };
    scape.changed.emit();
  }

  setInPage(inPage: boolean): void {
    scenesInPage[inPage ? 'add' : 'delete'](this.host.engine);
  }

  async hear(from: Place, to: Place): Promise<Propagation> {
    this.host.engine.loading.needBodies();
    const source = this.locate('from', from);
    const ear = this.locate('to', to);
    const { hear, describe, settingsOf } = await soundEngine.load();
    const settings =
      source instanceof SoundingElement ? settingsOf(describe(source, source), source, source.hasPlace) : DEFAULT_SOUND;
    const acousticsSelf = 'acousticsSelf' in ear && ear.acousticsSelf === true;
    return hear(this.scape, source.worldNode, settings, { node: ear.worldNode, acousticsSelf });
  }

  async renderAudio(options: RenderAudioOptions): Promise<AudioBuffer> {
    this.host.engine.loading.needBodies();
    const [{ renderAudio }] = await Promise.all([
      import('../../engine/audio/playback/render-audio.ts'),
      soundEngine.load(),
    ]);
    const { onStep = () => {} } = options ?? {};
    const timed = (time: number): unknown => onStep((renderingClock.time = time));
    // An `onStep` that is not a function is passed on as it is, so that `renderAudio` refuses it.
    return renderAudio(this.scape, { ...options, onStep: typeof onStep === 'function' ? timed : onStep });
  }

  private locate(name: string, value: Place): { worldNode: WorldNode } {
    const parsed = place.parse(value, { element: this.host, attribute: name });
    if (Array.isArray(parsed)) return { worldNode: Object.assign(new WorldNode(), { position: parsed }) };
    const element = parsed && resolveReference(parsed, this.host);
    if (element instanceof PlacedElement) return element;
    throw new TypeError(`<meep-scene> hear() ${quote(name, value)}: expected a point, or a tag that has a position.`);
  }
}
