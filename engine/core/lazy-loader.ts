import { requestEarly } from './request.ts';

/** The code that loads one kind of file. It is fetched beside the first files that need it, and not before them. */
export class LazyLoader<Code> {
  /** Set once it has arrived. */
  code: Code | undefined;

  constructor(private readonly importCode: () => Promise<Code>) {}

  /** `start` must call `fetchBytes` for the URL before it first waits, or else the file is asked for a second time. */
  async load<T>(url: string, start: (code: Code) => T): Promise<T> {
    // From here on the code's own cache decides whether a file needs a request.
    if (this.code) return start(this.code);
    const arriving = this.importCode();
    const cancel = requestEarly(url);
    try {
      return start((this.code = await arriving));
    } finally {
      cancel();
    }
  }
}
