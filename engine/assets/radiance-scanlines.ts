/** Unpacks the scanlines of a Radiance image, each of which may be flat or in either run-length coding. */
export class RadianceScanlines {
  readonly #rgbe: Uint8Array;
  #at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly length: number,
  ) {
    this.#rgbe = new Uint8Array(length * 4);
  }

  /** Four bytes a pixel. The same array is returned each time. */
  next(): Uint8Array {
    const { bytes, length } = this;
    const at = this.#at;
    const byChannel = length >= 8 && length < 0x8000 && bytes[at] === 2 && bytes[at + 1] === 2 && bytes[at + 2] < 128;
    if (byChannel) this.#readChannelRuns();
    else this.#readPixels();
    return this.#rgbe;
  }

  #readChannelRuns(): void {
    const { bytes, length } = this;
    const rgbe = this.#rgbe;
    const start = this.#take(4);
    if (bytes[start + 2] * 256 + bytes[start + 3] !== length) throw damaged();
    for (let channel = 0; channel < 4; channel++) {
      for (let pixel = 0; pixel < length;) {
        const code = bytes[this.#take(1)];
        const repeats = code > 128;
        const count = repeats ? code - 128 : code;
        if (count === 0 || pixel + count > length) throw damaged();
        const from = this.#take(repeats ? 1 : count);
        for (let i = 0; i < count; i++) rgbe[pixel++ * 4 + channel] = bytes[repeats ? from : from + i];
      }
    }
  }

  /** In the older coding, a pixel of 1 1 1 repeats the one before, and several in a row are the digits of one count. */
  #readPixels(): void {
    const { bytes } = this;
    const rgbe = this.#rgbe;
    let digit = 1;
    for (let out = 0; out < rgbe.length;) {
      const from = this.#take(4);
      if (out > 0 && bytes[from] === 1 && bytes[from + 1] === 1 && bytes[from + 2] === 1) {
        const end = out + bytes[from + 3] * digit * 4;
        if (!(end <= rgbe.length)) throw damaged();
        for (; out < end; out++) rgbe[out] = rgbe[out - 4];
        digit *= 256;
      } else {
        for (let i = 0; i < 4; i++) rgbe[out++] = bytes[from + i];
        digit = 1;
      }
    }
  }

  /** Moves past `count` bytes, and returns where they start. */
  #take(count: number): number {
    this.#at += count;
    if (this.#at > this.bytes.length) throw new Error('it is cut short: its pixels end early');
    return this.#at - count;
  }
}

const damaged = (): Error => new Error('it is damaged: a run of pixels does not fit its row');
