import type { Reference } from '../base/converters.ts';
import { announceTag, ReferenceWatcher } from '../base/references.ts';
import type { SoundTag } from './sound-tags.ts';

const links = new WeakMap<Element, SoundLink>();

/** The same element, if it is one of the tags that describe a sound. */
export const soundTagOf = (element: Element): SoundTag | undefined => links.get(element)?.host;

/** Passes news of an edit from one tag of a sound to all that hold it or refer to it. */
export class SoundLink {
  /** Rises whenever a sound is read. Between two readings a tag passes news on only once, so a cycle ends. */
  static readings = 0;
  /** Rises whenever any tag's `src` is set, even to what it was, which asks again for a file that failed. */
  static sourcesSet = 0;

  private passedAt = -1;
  private holder: SoundLink | undefined;
  private watcher: ReferenceWatcher | undefined;

  constructor(
    readonly host: SoundTag,
    private readonly onChange?: () => void,
  ) {
    links.set(host, this);
  }

  /** The host's `sound` was set. */
  follow(sound: object | Reference | null): void {
    const isReference = typeof sound === 'string' || sound instanceof Element;
    if (isReference) this.watcher ??= new ReferenceWatcher(this.host, () => this.changed());
    this.watcher?.watch(isReference ? sound : null);
  }

  /** The host has come, gone or moved. */
  placed(): void {
    this.holder?.changed();
    const { parentTag } = this.host;
    this.holder = parentTag ? links.get(parentTag) : undefined;
    this.holder?.changed();
    this.changed();
  }

  changed(): void {
    this.onChange?.();
    if (this.passedAt === SoundLink.readings) return;
    this.passedAt = SoundLink.readings;
    this.holder?.changed();
    announceTag(this.host);
  }
}
