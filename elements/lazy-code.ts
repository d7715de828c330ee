import { messageOf } from '../engine/core/errors.ts';
import type { AttributeElement } from './base/attribute-element.ts';

/** Code that a tag fetches when it first needs it. A failure gives one `meep-error`, and the next `load` tries again. */
export class LazyCode<T> {
  /** Whether the last attempt failed, and no other has begun. */
  failed = false;

  private loading: Promise<T> | null = null;

  constructor(
    private readonly host: AttributeElement,
    private readonly fetch: () => Promise<T>,
  ) {}

  load(): Promise<T> {
    this.failed = false;
    return (this.loading ??= this.fetch().catch((error: unknown) => {
      this.loading = null;
      this.failed = true;
      this.host.fail(`could not load: ${messageOf(error)}.`);
      throw error;
    }));
  }

  /** As `load`, but a failure resolves to nothing. */
  attempt(): Promise<T | void> {
    return this.load().catch(() => {});
  }
}
