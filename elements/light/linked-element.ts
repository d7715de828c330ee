import type { Scene } from '../../engine/scene/scene.ts';
import { MeepElement } from '../base/meep-element.ts';
import { LazyCode } from '../lazy-code.ts';

interface Link {
  /** The tag's place or one of its attributes has changed. */
  update(): void;
}

/** A tag that is only its attributes. The rest is its link, which a page fetches when the tag first enters a scene. */
export abstract class LinkedElement<L extends Link> extends MeepElement {
  protected link: L | undefined;

  private readonly code: LazyCode<L> = new LazyCode(
    this,
    async () => (this.link = new (await this.importLink())(this)),
  );

  protected abstract importLink(): Promise<new (host: this) => L>;

  /** It is in a scene, and its link is on its way. `loaded` never rejects, and holds the scene's `ready` back. */
  protected abstract awaitLink(scene: Scene, loaded: Promise<L | void>): void;

  protected valueChanged(): void {
    if (this.code.failed) this.placementChanged();
    else this.link?.update();
  }

  protected override placementChanged(): void {
    const { scene, link } = this;
    if (link || !scene) return link?.update();
    this.awaitLink(scene, scene.loading.track(this.code.attempt()));
  }

  protected load(): Promise<L> {
    return this.code.load();
  }
}
