import { fetchBytes } from '../../core/fetch-bytes.ts';
import { SharedPool } from '../../core/shared-pool.ts';
import { checkLength, decodeSamples, type Decoded } from './decode.ts';
import { encodingOf } from './encoding.ts';
import { Stream } from './stream.ts';

/** Twenty minutes of 16-bit stereo WAV fit. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

/** A file that lasts longer is streamed, where that is allowed. */
const STREAM_SECONDS = 60;

/** This is a minute at 4 kbit/s. Smaller files are spared the wait for a media element's opinion. */
const SURELY_SHORT_BYTES = 30_000;

/** These are a minute at 320 kbit/s, and one of 16-bit stereo at 48 kHz, with room for tags. */
const LIKELY_LONG_BYTES = 2.5e6;
const LIKELY_LONG_LOSSLESS_BYTES = 12e6;

/** One URL, fetched once whether it is to be decoded, streamed or both. Its errors give the cause alone. */
export class SoundFile {
  private static readonly pool = new SharedPool<string, SoundFile>(
    (url) => new SoundFile(url),
    (file) => file.abort.abort(),
  );

  /** Each call needs its `release`. */
  static acquire(url: string): SoundFile {
    return SoundFile.pool.acquire(url);
  }

  private readonly abort = new AbortController();
  /** Gives null when it was broken off, to let a media element fetch the file as it plays. */
  private download: Promise<Blob | null> | null = null;
  /** The channel mask that was read from the start of a download before it was broken off. */
  private speakers = 0;
  private wantedWhole = false;
  private streaming: Promise<Stream | null> | null = null;
  private decoding: Promise<Decoded> | null = null;
  private decoders = 0;

  private constructor(private readonly url: string) {}

  release(): void {
    SoundFile.pool.release(this.url);
  }

  /** Resolves to null if the file is better decoded. */
  stream(): Promise<Stream | null> {
    return (this.streaming ??= this.findStream().catch((error: unknown) => {
      this.streaming = null;
      throw error;
    }));
  }

  /** Each call needs its `releaseSamples`. */
  decode(): Promise<Decoded> {
    this.decoders++;
    return (this.decoding ??= this.decodeWhole());
  }

  /** A stream outlives the samples that a rendering had of it. */
  releaseSamples(): void {
    if (--this.decoders === 0) this.decoding = null;
  }

  private async findStream(): Promise<Stream | null> {
    const { signal } = this.abort;
    // Its bytes have been let go, and its samples are here already.
    if (this.decoding && !this.download) return null;
    const remote = (await this.fetch()) ? null : await Stream.longerThan(STREAM_SECONDS, this.url, signal);
    if (remote) {
      remote.speakers = this.speakers;
      return remote;
    }
    const blob = await this.whole();
    if (blob.size < SURELY_SHORT_BYTES) return null;
    const bytes = new Uint8Array(await blob.arrayBuffer());
    const { speakers, ownDecoder } = encodingOf(bytes);
    const stream = ownDecoder ? null : await Stream.longerThan(STREAM_SECONDS, blob, signal);
    if (!stream) return null;
    checkLength(bytes);
    stream.speakers = speakers;
    return stream;
  }

  private async decodeWhole(): Promise<Decoded> {
    const bytes = new Uint8Array(await (await this.whole()).arrayBuffer());
    const decoded = await decodeSamples(bytes, this.abort.signal);
    if (!(await this.streaming)) this.download = null;
    return decoded;
  }

  private async whole(): Promise<Blob> {
    this.wantedWhole = true;
    return (await this.fetch()) ?? this.whole();
  }

  private fetch(): Promise<Blob | null> {
    const likelyLong = /\.(wav|flac|aiff?|caf)([?#]|$)/i.test(this.url)
      ? LIKELY_LONG_LOSSLESS_BYTES
      : LIKELY_LONG_BYTES;
    const breakOff = new AbortController();
    let isLong = false;
    const onResponse = (size: number, url: string): void => {
      isLong = size > likelyLong && url.startsWith('http');
      // Only a file that is fetched whole has a limit.
      if (isLong && size > MAX_FILE_BYTES && !this.wantedWhole) breakOff.abort();
    };
    const onChunk = (chunk: Uint8Array): void => {
      if (!isLong || this.wantedWhole || breakOff.signal.aborted) return;
      const { speakers, ownDecoder } = encodingOf(chunk);
      this.speakers = speakers;
      if (ownDecoder) this.wantedWhole = true;
      else breakOff.abort();
    };
    return (this.download ??= fetchBytes(this.url, {
      maxBytes: MAX_FILE_BYTES,
      signal: AbortSignal.any([this.abort.signal, breakOff.signal]),
      onResponse,
      onChunk,
    }).then(
      (bytes) => new Blob([bytes]),
      (error: unknown) => {
        this.download = null;
        if (breakOff.signal.aborted) return null;
        throw error;
      },
    ));
  }
}
