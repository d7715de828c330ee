import { emptyBox, growBox, type Box } from '../core/box.ts';
import { Signal } from '../core/signal.ts';
import type { Attachment, AttachmentHost } from './attachment.ts';
import { Body } from './body.ts';
import { Change } from './change.ts';
import { Light } from './light.ts';
import { WorldNode } from './node.ts';

/**
 * What changed since one system last looked, with `Change` bits. The system clears each map after reading it.
 * An entry for which `world.has()` is false has left.
 */
export interface ChangeList {
  readonly bodies: Map<Body, number>;
  readonly lights: Map<Light, number>;
}

/** The root of a tree of nodes, and the one description of a place that light and sound both read. */
export class World extends WorldNode implements AttachmentHost {
  /** @internal Hidden ones included. */
  readonly bodies = new Set<Body>();
  /** @internal */
  readonly lights = new Set<Light>();
  /** @internal Fires on every change, so a listener should only set a flag. */
  readonly changed = new Signal();

  readonly #changeLists = new Set<ChangeList>();

  /** @internal */
  has(attachment: Attachment): boolean {
    return attachment.host === this;
  }

  /** @internal A new list, which starts with everything now in the world. */
  watch(): ChangeList {
    const everything = <T>(items: Set<T>): Map<T, number> => new Map([...items].map((item) => [item, Change.Presence]));
    const list = { bodies: everything(this.bodies), lights: everything(this.lights) };
    this.#changeLists.add(list);
    return list;
  }

  /** @internal */
  unwatch(list: ChangeList): void {
    this.#changeLists.delete(list);
  }

  /** @internal The box around all that can be seen. It visits every body. */
  visibleBounds(): Box {
    const box = emptyBox();
    for (const body of this.bodies) if (body.node.shown && body.flags.visible) growBox(box, body.bounds);
    return box;
  }

  /** @internal */
  record(attachment: Attachment, change: number): void {
    if (attachment instanceof Body) {
      if (change & Change.Presence) this.#updateMembership(this.bodies, attachment);
      for (const list of this.#changeLists) merge(list.bodies, attachment, change);
    } else if (attachment instanceof Light) {
      if (change & Change.Presence) this.#updateMembership(this.lights, attachment);
      for (const list of this.#changeLists) merge(list.lights, attachment, change);
    }
    this.changed.emit();
  }

  #updateMembership<T extends Attachment>(members: Set<T>, attachment: T): void {
    if (this.has(attachment)) members.add(attachment);
    else members.delete(attachment);
  }
}

function merge<T>(changes: Map<T, number>, item: T, change: number): void {
  changes.set(item, (changes.get(item) ?? 0) | change);
}
