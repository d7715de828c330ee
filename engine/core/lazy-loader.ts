import { LazyModule } from './lazy-module.ts';
import { requestEarly } from './request.ts';

/** The code that loads one kind of file. It is fetched beside the first files that need it, and not before them. */
export class LazyLoader<Code> extends LazyModule<Code> {
  /** `start` must call `fetchBytes` for the URL before it first waits, or else the file is asked for a second time. */
  async loadFile<T>(url: string, start: (code: Code) => T): Promise<T> {
    // From here on the code's own cache decides whether a file needs a request.
    if (this.current) return start(this.current);
    const arriving = this.load();
    const cancel = requestEarly(url);
    try {
      return start(await arriving);
    } finally {
      cancel();
    }
  }
}
