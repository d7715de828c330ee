import type { Adaptation, Exposure } from './exposure.ts';
import { meteredExposure, type Reading } from './metering.ts';

/** A picture that wants less exposure than this is burnt out at 1. */
const BURNT = 1 / 4;
/** Time constants in seconds. An eye gets used to light sooner than to the dark. */
const TO_LIGHT = 0.3;
const TO_DARK = 0.7;
/** A difference of fewer stops is not seen, and so is not worth a frame. */
const UNSEEN_STOPS = 0.02;

const stopsBetween = (from: number, to: number): number => Math.log2(to / from);

/** Has an exposure follow its meter as an eye would, for as long as it is that exposure's `adaptation`. */
export class EyeAdaptation implements Adaptation {
  settled = Promise.resolve();

  #target = 1;
  /** Readings are numbered from 1: the last that was asked for, the last that began, and the last that came. */
  #asked = 0;
  #begun = 0;
  #answered = 0;
  /** Readings up to this one are taken with no time to adapt. */
  #hurried = 1;
  /** The pre-exposure of the last frame that was metered. */
  #preExposure = 1;

  /** `read` gives the samples of the last frame that was submitted, which was stored with that pre-exposure. */
  constructor(
    private readonly exposure: Exposure,
    private readonly read: (preExposure: number) => Promise<Reading>,
    private readonly requestFrame: () => void,
  ) {}

  get adapting(): boolean {
    return this.exposure.value !== this.#target;
  }

  adapt(seconds: number): void {
    const { exposure } = this;
    const target = this.#target;
    if (!this.adapting) return;
    const stops = stopsBetween(exposure.value, target);
    const left = stops * Math.exp(-seconds / (stops < 0 ? TO_LIGHT : TO_DARK));
    if (seconds > 0) exposure.value = Math.abs(left) < UNSEEN_STOPS ? target : target / 2 ** left;
  }

  hurry(): void {
    if (this.#answered < this.#asked) this.#hurried = this.#asked;
    else this.#jump();
  }

  /** Call it when a frame has sampled its picture. That frame must be submitted in the same task. */
  sampled(preExposure: number): void {
    // The frame that called for a jump may have been too bright or too dark for half floats to hold its light.
    const rescaled = this.exposure.jumped && preExposure !== this.#preExposure;
    this.#preExposure = preExposure;
    // A reading that has not begun yet will read this frame, so it needs no other.
    if (this.#begun === this.#asked) {
      this.#asked++;
      this.settled = this.settled.then(() => this.#takeReading());
    }
    if (rescaled) this.hurry();
  }

  get #isCurrent(): boolean {
    return this.exposure.adaptation === this;
  }

  async #takeReading(): Promise<void> {
    if (!this.#isCurrent) return;
    this.#begun++;
    // It fails when the device has gone, or the frame was refused, and both are dealt with elsewhere.
    const reading = await this.read(this.#preExposure).catch(() => null);
    this.#answered++;
    if (!this.#isCurrent) return;
    if (reading) this.#aim(meteredExposure(reading));
    if (this.#answered <= this.#hurried) this.#jump();
    if (this.adapting) this.requestFrame();
  }

  #aim(metered: number): void {
    const guarded = metered < BURNT || this.#target < 1 ? Math.min(metered, 1) : 1;
    const target = this.exposure.mode === 'auto' ? metered : guarded;
    if (target === 1 || Math.abs(stopsBetween(this.#target, target)) > UNSEEN_STOPS) this.#target = target;
  }

  #jump(): void {
    const { exposure } = this;
    exposure.jumped ||= this.adapting || exposure.blind;
    exposure.value = this.#target;
    exposure.blind = false;
    if (exposure.jumped) this.requestFrame();
  }
}
