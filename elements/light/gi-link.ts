// All of <probe-gi> but its attributes, which a page fetches only if it has the tag.
import { messageOf } from '../../engine/core/errors.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import type { BouncedLight } from '../../engine/graphics/probes/bounced-light.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { parseArgument } from '../base/argument.ts';
import { direction, vector } from '../base/converters.ts';
import { SceneGi, type GiTag } from './scene-gi.ts';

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
  get light(): BouncedLight | null {
    return this.isOn ? (this.gi?.light ?? null) : null;
  }

  /** `property` is the one that has just been set, if any. */
  update(property?: string): void {
    this.node.parent = this.host.parentTag?.nodeForChildren ?? null;
    this.join(false, property === 'src');
  }

  async irradianceAt(point: unknown, normal: unknown): Promise<Vec3> {
    const { host } = this;
    const at = parseArgument(host, 'irradianceAt', 'point', vector, point);
    const facing = parseArgument(host, 'irradianceAt', 'normal', direction, normal);
    return this.ask('irradianceAt', async (gi) => (await gi.opened()).irradianceAt(at, facing));
  }

  export(): Promise<Uint8Array> {
    return this.ask('export', (gi) => gi.export());
  }

  private get isOn(): boolean {
    return Boolean(this.host.scene) && !this.host.concealed && this.node.shown;
  }

  private async ask<T>(method: string, question: (gi: SceneGi) => Promise<T>): Promise<T> {
    const { host, gi } = this;
    try {
      if (!gi || !this.isOn) throw new Error(host.scene ? 'it is hidden' : 'it is not in a <meep-scene>');
      return await question(gi);
    } catch (error) {
      throw new Error(`<probe-gi> ${method}(): ${messageOf(error).replace(/\.$/, '')}.`, { cause: error });
    }
  }

  /** A move takes the tag out for a moment, and must not cost the probes: so leaving waits, unless it is `final`. */
  private join(final = false, reloads = false): void {
    const { host } = this;
    if (!host.scene && !final) return queueMicrotask(() => this.join(true));
    const scene = this.isOn ? host.scene : null;
    if (scene !== this.gi?.scene) {
      this.gi?.exclude(host);
      this.gi = scene && scene.system(SceneGi);
    }
    this.gi?.include(host, reloads);
  }
}
