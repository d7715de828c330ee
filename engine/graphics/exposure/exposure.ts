import type { GpuMemory } from '../webgpu/device/memory.ts';
import type { Film } from '../webgpu/passes/color-buffer.ts';
import { Meter } from '../webgpu/passes/metering.ts';
import { meteredExposure } from './metering.ts';

/** A fixed number, metered, or 1 until a model's lights burn the picture out. */
export type ExposureMode = number | 'auto' | 'guarded';

/** A picture that wants less exposure than this is burnt out at 1. */
const BURNT = 1 / 4;
/** Time constants in seconds. An eye gets used to light sooner than to the dark. */
const TO_LIGHT = 0.3;
const TO_DARK = 0.7;
/** A difference of fewer stops is not seen, and so is not worth a frame. */
const UNSEEN_STOPS = 0.02;

const stopsBetween = (from: number, to: number): number => Math.log2(to / from);

/** A picture's exposure, which follows its meter as an eye adapts. */
export class Exposure {
  value = 1;
  /** True until the first reading, while the picture could be all white or all black. */
  blind = false;
  /** Set when `value` has jumped, and cleared by the next picture. */
  jumped = false;
  /** Resolves when the frames drawn so far are metered. */
  settled: Promise<void> = Promise.resolve();

  private mode: ExposureMode = 1;
  private target = 1;
  private meter: Meter | null = null;
  /** Readings are numbered from 1: the last that was asked for, the last that began, and the last that came. */
  private asked = 0;
  private begun = 0;
  private answered = 0;
  /** Readings up to this one are taken with no time to adapt. */
  private hurried = 0;
  private disposed = false;

  constructor(
    private readonly memory: GpuMemory,
    private readonly requestFrame: () => void,
  ) {}

  get metered(): boolean {
    return typeof this.mode !== 'number';
  }

  get adapting(): boolean {
    return this.value !== this.target;
  }

  follow(mode: ExposureMode): void {
    if (mode === this.mode) return;
    this.mode = mode;
    this.blind = this.metered;
    this.hurried = this.asked + 1;
    this.value = this.target = typeof mode === 'number' ? mode : 1;
  }

  adapt(seconds: number): void {
    if (!this.adapting) return;
    const stops = stopsBetween(this.value, this.target);
    const left = stops * Math.exp(-seconds / (stops < 0 ? TO_LIGHT : TO_DARK));
    if (seconds > 0) this.value = Math.abs(left) < UNSEEN_STOPS ? this.target : this.target / 2 ** left;
  }

  /** Takes the exposure of the frames drawn so far as soon as it is known, with no time to adapt. */
  hurry(): void {
    if (this.answered < this.asked) this.hurried = this.asked;
    else this.jump();
  }

  /** Meters the film as part of a frame. The frame must be submitted in the same task. */
  measure(encoder: GPUCommandEncoder, film: Film): void {
    if (!this.metered) return;
    const meter = (this.meter ??= new Meter(this.memory));
    // The film that called for a jump may have been too bright or too dark to hold its light.
    const rescaled = this.jumped && film.scale !== meter.scale;
    meter.encode(encoder, film);
    // One that has not begun will read this frame.
    if (this.begun === this.asked) {
      this.asked++;
      this.settled = this.settled.then(() => this.read(meter));
    }
    if (rescaled) this.hurry();
  }

  dispose(): void {
    this.disposed = true;
  }

  private async read(meter: Meter): Promise<void> {
    if (this.disposed) return;
    const { mode } = this;
    this.begun++;
    // It fails when the device has gone, or the frame was refused, and both are dealt with elsewhere.
    const reading = await meter.read().catch(() => null);
    this.answered++;
    if (mode !== this.mode || !this.metered || this.disposed) return;
    if (reading) this.aim(meteredExposure(reading));
    if (this.answered <= this.hurried) this.jump();
    if (this.adapting) this.requestFrame();
  }

  private aim(metered: number): void {
    const guarded = metered < BURNT || this.target < 1 ? Math.min(metered, 1) : 1;
    const target = this.mode === 'auto' ? metered : guarded;
    if (target === 1 || Math.abs(stopsBetween(this.target, target)) > UNSEEN_STOPS) this.target = target;
  }

  private jump(): void {
    this.jumped ||= this.adapting || this.blind;
    this.value = this.target;
    this.blind = false;
    if (this.jumped) this.requestFrame();
  }
}
