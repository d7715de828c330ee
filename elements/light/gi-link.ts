// All of <probe-gi> but its attributes, which a page fetches only if it has the tag.
import { messageOf } from '../../engine/core/errors.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { SceneLight } from '../../engine/graphics/webgpu/gi/scene-light.ts';
import type { GiSettings } from '../../engine/graphics/probes/settings.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import type { System } from '../../engine/scene/system.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { parseArgument } from '../base/argument.ts';
import { direction, vector } from '../base/converters.ts';
import type { MeepElement } from '../base/meep-element.ts';

/** What is read of a `<probe-gi>`. */
interface GiTag extends MeepElement, Omit<GiSettings, 'spacing' | 'cascades'> {
  readonly spacing: number | 'auto';
  readonly cascades: number | 'auto';
  readonly concealed: boolean;
}

const orNull = (value: number | 'auto'): number | null => (value === 'auto' ? null : value);

const inPageOrder = (a: GiTag, b: GiTag): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

/** A scene's bounced light, and its `<probe-gi>` tags that are not hidden. The last of them gives the settings. */
class SceneGi implements System {
  readonly light: SceneLight;

  private tags: GiTag[] = [];
  private readonly overruled = new WeakSet<GiTag>();

  constructor(readonly scene: Scene) {
    this.light = scene.system(SceneLight);
    this.light.rested.listen(() => this.tags.forEach((tag) => tag.dispatchEvent(new Event('meep-converged'))));
    this.light.reported.listen((level, message) => this.tags.at(-1)?.[level === 'error' ? 'fail' : 'warn'](message));
  }

  include(tag: GiTag): void {
    this.tags = [...new Set([...this.tags, tag])].sort(inPageOrder);
    this.follow();
    // A page may add the new tag before it removes the old.
    if (this.tags.length > 1) queueMicrotask(() => this.warnOfOverruled());
  }

  exclude(tag: GiTag): void {
    this.tags = this.tags.filter((other) => other !== tag);
    if (this.tags.length) return this.follow();
    this.scene.removeSystem(SceneGi);
  }

  dispose(): void {
    this.scene.removeSystem(SceneLight);
  }

  private follow(): void {
    const tag = this.tags[this.tags.length - 1];
    const { spacing, cascades, rayBudget, responseFrames, tracer, cardCapture, reflections, intensity } = tag;
    const lattice = { spacing: orNull(spacing), cascades: orNull(cascades) };
    const settings = { ...lattice, rayBudget, responseFrames, tracer, cardCapture, reflections, intensity };
    this.light.configure(settings, !tag.isWritten('rayBudget'));
  }

  private warnOfOverruled(): void {
    for (const tag of this.tags.filter(({ scene }) => scene === this.scene).slice(0, -1)) {
      if (this.overruled.has(tag)) continue;
      this.overruled.add(tag);
      tag.warn('is ignored: its scene has another <probe-gi>, and the last one counts.');
    }
  }
}

/** One tag's part in the light of the scene that it is in. */
export class GiLink {
  private gi: SceneGi | null = null;
  /** It stands where the tag does, to learn when a group around it is hidden. */
  private readonly node = new WorldNode();

  constructor(private readonly host: GiTag) {
    this.node.observe({ nodeChanged: () => this.join() });
    this.update();
  }

  /** It is `null` while the tag is hidden or outside a scene. */
  get light(): SceneLight | null {
    return this.isOn ? (this.gi?.light ?? null) : null;
  }

  update(): void {
    this.node.parent = this.host.parentTag?.nodeForChildren ?? null;
    this.join();
  }

  async irradianceAt(point: unknown, normal: unknown): Promise<Vec3> {
    const { host, light } = this;
    const at = parseArgument(host, 'irradianceAt', 'point', vector, point);
    const facing = parseArgument(host, 'irradianceAt', 'normal', direction, normal);
    try {
      if (!light) throw new Error(host.scene ? 'it is hidden' : 'it is not in a <meep-scene>');
      return await light.irradianceAt(at, facing);
    } catch (error) {
      throw new Error(`<probe-gi> irradianceAt(): ${messageOf(error).replace(/\.$/, '')}.`, { cause: error });
    }
  }

  private get isOn(): boolean {
    return Boolean(this.host.scene) && !this.host.concealed && this.node.shown;
  }

  /** A move takes the tag out for a moment, and must not cost the probes: so leaving waits, unless it is `final`. */
  private join(final = false): void {
    const { host } = this;
    if (!host.scene && !final) return queueMicrotask(() => this.join(true));
    const scene = this.isOn ? host.scene : null;
    if (scene !== this.gi?.scene) {
      this.gi?.exclude(host);
      this.gi = scene && scene.system(SceneGi);
    }
    this.gi?.include(host);
  }
}
