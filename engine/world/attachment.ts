import { Change } from './change.ts';
import type { NodeObserver, WorldNode } from './node.ts';

/** What an attachment needs of the world that it is in. */
export interface AttachmentHost {
  /** @internal */
  record(attachment: Attachment, change: number): void;
}

/** Something that stands on a node, and is in a world whenever that node is. */
export abstract class Attachment implements NodeObserver {
  #currentHost: AttachmentHost | null = null;
  #disposed = false;

  constructor(readonly node: WorldNode) {}

  /** @internal The world that it is in. */
  get host(): AttachmentHost | null {
    return this.#currentHost;
  }

  /** @internal */
  nodeChanged(change: number): void {
    const { root } = this.node;
    const host = !this.#disposed && 'record' in root ? (root as AttachmentHost) : null;
    const previous = this.#currentHost;
    this.#currentHost = host;
    if (previous !== host) previous?.record(this, Change.Presence);
    host?.record(this, change);
  }

  /** Takes it off its node for good. */
  dispose(): void {
    this.#disposed = true;
    this.node.unobserve(this);
    this.nodeChanged(Change.Presence);
  }

  /** A subclass calls this once its own fields are set. */
  protected attach(): void {
    this.node.observe(this);
    this.nodeChanged(Change.Presence);
  }
}
