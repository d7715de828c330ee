/** A browser may put off loading media, in a tab that has never been shown for one. The file is then decoded. */
const PROBE_PATIENCE_MS = 5000;

/** What a media element finds of a file. The duration is NaN if it cannot play it. */
async function probe(url: string): Promise<{ duration: number; seeks: boolean }> {
  const element = Object.assign(new Audio(), { crossOrigin: 'anonymous', preload: 'metadata', src: url });
  let timer: ReturnType<typeof setTimeout> | undefined;
  await new Promise((resolve) => {
    element.onloadedmetadata = element.onerror = resolve;
    timer = setTimeout(resolve, PROBE_PATIENCE_MS);
  });
  clearTimeout(timer);
  const { duration, seekable } = element;
  const seeks = seekable.length > 0 && seekable.end(0) > 0;
  element.removeAttribute('src');
  element.load();
  return { duration, seeks };
}

/** A file that is played through a media element. */
export class Stream {
  /** The WAV channel mask that says which speakers its channels are for, or 0 for the usual ones. */
  speakers = 0;

  private holders = 0;

  private constructor(
    readonly url: string,
    /** Its length in seconds. */
    readonly duration: number,
    private readonly ownsUrl: boolean,
  ) {}

  /** The seconds that a media element finds a file to last, or 0 if it cannot tell. */
  static async durationOf(file: Blob): Promise<number> {
    const url = URL.createObjectURL(file);
    const { duration } = await probe(url);
    URL.revokeObjectURL(url);
    return duration < Infinity ? duration : 0;
  }

  /** Returns null unless a media element can play the file, can seek in it, and finds it longer than `seconds`. */
  static async longerThan(seconds: number, file: string | Blob, signal: AbortSignal): Promise<Stream | null> {
    const ownsUrl = typeof file !== 'string';
    const url = ownsUrl ? URL.createObjectURL(file) : file;
    const { duration, seeks } = await probe(url);
    const stream = new Stream(url, duration, ownsUrl);
    const release = stream.hold();
    // From a server that serves no ranges, it can be neither resumed nor looped.
    if (duration > seconds && duration < Infinity && seeks && !signal.aborted) {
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
