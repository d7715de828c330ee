/** A browser may put off loading media, in a tab that has never been shown for one. The file is then decoded. */
const PROBE_PATIENCE_MS = 5000;

/** A file that is played through a media element. */
export class Stream {
  private holders = 0;

  private constructor(
    readonly url: string,
    /** In seconds. */
    readonly duration: number,
    private readonly ownsUrl: boolean,
  ) {}

  /** Null unless a media element can play the file, can seek in it, and finds it longer than `seconds`. */
  static async longerThan(seconds: number, file: string | Blob, signal: AbortSignal): Promise<Stream | null> {
    const ownsUrl = typeof file !== 'string';
    const url = ownsUrl ? URL.createObjectURL(file) : file;
    const element = Object.assign(new Audio(), { crossOrigin: 'anonymous', preload: 'metadata', src: url });
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise((resolve) => {
      element.onloadedmetadata = element.onerror = resolve;
      timer = setTimeout(resolve, PROBE_PATIENCE_MS);
    });
    clearTimeout(timer);
    const { duration, seekable } = element;
    // From a server that serves no ranges, it can be neither resumed nor looped.
    const suits = duration > seconds && duration < Infinity && seekable.length > 0 && seekable.end(0) > 0;
    element.removeAttribute('src');
    element.load();
    const stream = new Stream(url, duration, ownsUrl);
    const release = stream.hold();
    if (suits && !signal.aborted) {
      signal.addEventListener('abort', release);
      return stream;
    }
    release();
    return null;
  }

  /** Keeps its URL good until the function that this returns is called. */
  hold(): () => void {
    this.holders++;
    return () => {
      if (--this.holders === 0 && this.ownsUrl) URL.revokeObjectURL(this.url);
    };
  }
}

export function mediaFailure({ error }: HTMLMediaElement): string {
  const cause = error?.code === MediaError.MEDIA_ERR_DECODE ? 'it is damaged' : 'it could no longer be fetched';
  return error?.message ? `${cause} (${error.message})` : cause;
}
