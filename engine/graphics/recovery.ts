import { messageOf } from '../core/errors.ts';
import type { Renderer } from './backend.ts';
import type { Features } from './features.ts';
import type { RecoveryHost } from './recovery-trials.ts';

/** A GPU says that a frame failed, but not whose fault it was. This finds out by leaving features out in turn. */
export class Recovery {
  /** The features that are left out. */
  without: Features = {};
  /** Resolves when the last recovery is over. */
  finished: Promise<void> | undefined;

  /** The renderer that has failed, or is on trial. */
  tried: Renderer | null = null;

  constructor(readonly host: RecoveryHost) {}

  get underWay(): boolean {
    return this.tried !== null && this.tried === this.host.renderer();
  }

  /** Calls `paint` at once. Resolves when the GPU has accepted what it drew, or a recovery has begun. */
  guard(renderer: Renderer, paint: () => void): Promise<void> {
    return renderer.checked(paint).catch((error: unknown) => {
      if (renderer === this.host.renderer() && !this.underWay)
        this.finished = this.#recover(renderer, messageOf(error));
    });
  }

  async #recover(failed: Renderer, cause: string): Promise<void> {
    const { host, without } = this;
    const uses = failed.uses();
    // Starting afresh is tried only once, or a shortage that comes and goes would be reported for ever.
    const afresh = !this.finished;
    this.tried = failed;
    const code = await import('./recovery-trials.ts').catch((error: unknown) => {
      cause += `, and it could not try again (${messageOf(error)})`;
    });
    const found = await code?.runTrials(this, uses, without, afresh);
    if (found === null || !this.underWay) return;
    this.tried = null;
    host.finish(cause, found);
  }
}
