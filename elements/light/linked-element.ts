import { messageOf } from '../../engine/core/errors.ts';
import type { Scene } from '../../engine/runtime/scene.ts';
import { MeepElement } from '../base/meep-element.ts';

interface Link {
  /** The tag's place or one of its attributes has changed. */
  update(): void;
}

/** A tag that is only its attributes. The rest is its link, which a page fetches when the tag first enters a scene. */
export abstract class LinkedElement<L extends Link> extends MeepElement {
  protected link: L | undefined;

  private linking: Promise<L> | undefined;

  protected abstract importLink(): Promise<new (host: this) => L>;

  /** It is in a scene, and its link is on its way. `loaded` never rejects, and holds the scene's `ready` back. */
  protected abstract awaitLink(scene: Scene, loaded: Promise<L | void>): void;

  protected valueChanged(): void {
    this.link?.update();
  }

  protected override placementChanged(): void {
    const { scene, link } = this;
    if (link || !scene) return link?.update();
    const loaded = scene.loading.track(this.load()).catch((error) => this.fail(`could not load: ${messageOf(error)}.`));
    this.awaitLink(scene, loaded);
  }

  protected load(): Promise<L> {
    return (this.linking ??= this.importLink().then((Link) => (this.link = new Link(this))));
  }
}
