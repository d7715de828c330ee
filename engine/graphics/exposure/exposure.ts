/** A fixed number, metered, or 1 until a model's lights burn the picture out. */
export type ExposureMode = number | 'auto' | 'guarded';

/** What moves a metered exposure. Its code comes with the metering pass. */
export interface Adaptation {
  /** Whether the exposure has yet to reach what was metered. */
  readonly adapting: boolean;
  /** Resolves when the frames drawn so far are metered. */
  readonly settled: Promise<void>;
  adapt(seconds: number): void;
  /** Takes the exposure of the frames drawn so far as soon as it is known, with no time to adapt. */
  hurry(): void;
}

/** The exposure of one render target. */
export class Exposure {
  value = 1;
  mode: ExposureMode = 1;
  /** True until the first reading, while the picture could be all white or all black. */
  blind = false;
  /** Set when `value` has jumped, and cleared by the next picture. */
  jumped = false;
  adaptation: Adaptation | null = null;

  get metered(): boolean {
    return typeof this.mode !== 'number';
  }

  follow(mode: ExposureMode): void {
    if (mode === this.mode) return;
    this.mode = mode;
    this.blind = this.metered;
    this.value = typeof mode === 'number' ? mode : 1;
    this.adaptation = null;
  }
}
