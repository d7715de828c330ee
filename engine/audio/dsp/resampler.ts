import { BLOCK, SAMPLE_BYTES, type Kernel } from './kernel.ts';
import type { Playhead } from './playhead.ts';

/** The most clip samples that one output sample may advance by. */
export const MAX_STEP = 64;

/** Reading a clip faster needs a filter that is wider by as much, or its highs fold down. */
const STRETCHES = [1, 1.25, 1.5, 2, 3, 4, 8];

/** A step this far past a stretch folds down only what lies above 20 kHz. */
const STRETCH_SLACK = 1.1;

const BASE_TAPS = 16;
const PHASES = 64;

function sincTable(table: Float32Array, taps: number, stretch: number): Float32Array {
  for (let phase = 0; phase <= PHASES; phase++) {
    const row = table.subarray(phase * taps, (phase + 1) * taps);
    let sum = 0;
    for (let tap = 0; tap < taps; tap++) {
      const offset = tap - (taps / 2 - 1) - phase / PHASES;
      const angle = (Math.PI * offset) / stretch;
      const turn = (2 * Math.PI * offset) / taps;
      const blackman = 0.42 + 0.5 * Math.cos(turn) + 0.08 * Math.cos(2 * turn);
      sum += row[tap] = blackman * (angle ? Math.sin(angle) / angle : 1);
    }
    for (let tap = 0; tap < taps; tap++) row[tap] /= sum;
  }
  return table;
}

/** Reads clips at any speed, through a windowed sinc. */
export class Resampler {
  private readonly tables: readonly number[];
  private readonly window: Float32Array;
  private readonly windowAddress: number;

  constructor(private readonly kernel: Kernel) {
    this.tables = STRETCHES.map((stretch) => {
      const taps = BASE_TAPS * stretch;
      return sincTable(kernel.floats((PHASES + 1) * taps), taps, stretch).byteOffset;
    });
    this.window = kernel.floats(BLOCK * MAX_STEP + BASE_TAPS * Math.max(...STRETCHES) + 1);
    this.windowAddress = this.window.byteOffset;
  }

  /** Writes `frames` samples to `out` from index `at`. `balance` is the share taken from the clip's right channel. */
  read(head: Playhead, balance: number, step: number, out: Float32Array, at: number, frames: number): void {
    const whole = Math.floor(head.position);
    const fraction = head.position - whole;
    if (step === 1 && fraction === 0) return gather(head, balance, whole, frames, out, at);

    let level = 0;
    while (level < STRETCHES.length - 1 && step > STRETCHES[level] * STRETCH_SLACK) level++;
    const taps = BASE_TAPS * STRETCHES[level];
    gather(head, balance, whole - (taps / 2 - 1), Math.ceil(frames * step) + taps + 1, this.window, 0);
    const address = out.byteOffset + at * SAMPLE_BYTES;
    this.kernel.run.resample(this.windowAddress, address, frames, fraction, step, this.tables[level], taps, PHASES);
  }
}

/** Copies a stretch of a clip as it is played: round its loop, and silent beyond its ends. */
function gather(head: Playhead, balance: number, first: number, count: number, out: Float32Array, at: number): void {
  const { channels } = head.samples;
  const left = channels[0];
  const right = channels[channels.length - 1];
  const { loopStart, loopEnd } = head;
  const span = loopEnd - loopStart;
  for (let index = first, end = at + count; at < end;) {
    if (index >= loopEnd || (head.passes > 0 && index < loopStart))
      index -= Math.floor((index - loopStart) / span) * span;
    const silent = index < 0 || index >= left.length;
    const boundary = index < 0 ? 0 : silent ? Infinity : Math.min(loopEnd, left.length);
    const run = Math.min(end - at, boundary - index) | 0;
    const from = index | 0;
    if (silent) out.fill(0, at, at + run);
    else if (left === right) out.set(left.subarray(from, from + run), at);
    else for (let i = 0; i < run; i++) out[at + i] = left[from + i] * (1 - balance) + right[from + i] * balance;
    at += run;
    index += run;
  }
}
