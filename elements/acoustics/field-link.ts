// All of <acoustic-field> but its attributes, which a page fetches only if it has the tag.
import { messageOf } from '../../engine/core/errors.ts';
import type { Reverberation } from '../../engine/core/reverberation.ts';
import { AcousticField } from '../../engine/acoustics/bake/acoustic-field.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { AcousticHearing } from '../../engine/audio/playback/hearing/acoustic-hearing.ts';
import { Soundscape } from '../../engine/audio/playback/soundscape.ts';
import { absoluteUrl, vector } from '../base/converters.ts';
import { quote } from '../base/problems.ts';
import type { VectorInput } from '../scene/hit.ts';
import type { AcousticFieldElement, FieldStats, Reverb } from './field.ts';

/** By scene, in the order that they came. Only the last has a field. */
const linksByScene = new WeakMap<Scene, FieldLink[]>();

const orNull = <T>(value: T | 'auto'): T | null => (value === 'auto' ? null : value);

/** The parser may not have reached all the geometry yet. */
function holdUntilParsed({ loading }: Scene): void {
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', loading.begin(), { once: true });
}

/** Joins one tag to the field of the scene that it is in. */
export class FieldLink {
  /** Its own, unless a later tag has taken over. */
  field: AcousticField | null = null;

  private scene: Scene | null = null;
  private bakedBefore = 0;

  constructor(private readonly host: AcousticFieldElement) {}

  get stats(): FieldStats {
    const { field } = this;
    return { probes: field?.layout.count ?? 0, probesBaked: this.bakedBefore + (field?.baker.stats.probes ?? 0) };
  }

  join(scene: Scene | null): void {
    if (scene === this.scene) return;
    const left = this.peers;
    if (this.scene) left.splice(left.indexOf(this), 1);
    this.close();
    left.at(-1)?.open();
    this.scene = scene;
    if (!scene) return;
    const earlier = this.peers.at(-1);
    linksByScene.set(scene, [...this.peers, this]);
    earlier?.close();
    this.open();
    if (earlier) this.host.warn('is not the only one in its scene; the last one added is used.');
  }

  valueChanged(property: string): void {
    const { field, host } = this;
    if (property === 'rays') field?.setRays(orNull(host.rays));
    else if (property === 'wet' || property === 'pathing') field?.setHearing(host.wet, host.pathing);
    else if (property !== 'src') field?.setLayout({ spacing: orNull(host.spacing), bounds: host.bounds });
    else {
      const { src } = host;
      field?.load(src && absoluteUrl(src, host), (level, problem) =>
        this.report(level, `${quote('src', src)} ${problem}`),
      );
    }
  }

  async settled(): Promise<void> {
    await this.field?.settled();
  }

  async reverbAt(point: VectorInput): Promise<Reverb | null> {
    const reverberation = await this.measure('reverbAt', point);
    return reverberation && { rt60: reverberation.rt60 };
  }

  async impulseResponse(point: VectorInput): Promise<AudioBuffer> {
    const [reverberation, { impulseResponse }] = await Promise.all([
      this.measure('impulseResponse', point),
      import('../../engine/audio/mixer/reverb/response.ts'),
    ]);
    return impulseResponse(reverberation, Soundscape.of(this.scene).environment.seed ?? 0);
  }

  async export(): Promise<Uint8Array> {
    const bytes = await this.ask((field) => field.export().catch(messageOf));
    if (bytes instanceof Uint8Array) return bytes;
    throw new Error(`<acoustic-field> export(): ${bytes ?? 'it is not in a <meep-scene>'}.`);
  }

  private get peers(): FieldLink[] {
    return (this.scene && linksByScene.get(this.scene)) ?? [];
  }

  private async measure(method: string, value: VectorInput): Promise<Reverberation | null> {
    const point = vector.parse(value, { element: this.host, attribute: 'point' });
    if (!point)
      throw new TypeError(`<acoustic-field> ${method}() ${quote('point', value)}: expected ${vector.expected}.`);
    return this.ask((field) => field.measure(point));
  }

  /** Asks the scene's field, and again if another takes its place meanwhile. `null` outside a scene. */
  private async ask<T>(question: (field: AcousticField) => Promise<T>): Promise<T | null> {
    for (let field; (field = this.peers.at(-1)?.field);) {
      const answer = await question(field);
      if (field === this.peers.at(-1)?.field) return answer;
    }
    return null;
  }

  private open(): void {
    if (this.field || !this.scene) return;
    holdUntilParsed(this.scene);
    this.scene.system(AcousticHearing);
    this.field = this.scene.addSystem(new AcousticField(this.scene, (level, problem) => this.report(level, problem)));
    for (const property of ['wet', 'rays', 'spacing', 'src']) this.valueChanged(property);
  }

  private close(): void {
    this.bakedBefore = this.stats.probesBaked;
    this.field?.remove();
    this.field = null;
  }

  private report(level: 'error' | 'warning', problem: string): void {
    this.host[level === 'error' ? 'fail' : 'warn'](problem.endsWith('.') ? problem : `${problem}.`);
  }
}
