import { clamp } from '../../core/scalar.ts';
import { dropOverflow, glide } from '../dsp/smoothing.ts';
import type { Arrival, Panning } from './arrival.ts';
import { Lane, LANES, type LaneInput } from './filter-bank.ts';
import { hrtfGains, itdOf } from './hrtf.ts';
import type { PanBuffer } from './pan-buffer.ts';

// Each ear's weights are a gain for each lane of the filter bank, and then its ITD in seconds.
const ITD = LANES;
const EAR_WEIGHTS = LANES + 1;
const WEIGHTS = 2 * EAR_WEIGHTS;

/** Places one arrival at the two ears. Its weights glide to each new target, so nothing that it is told can click. */
export class Panner {
  private readonly weights = new Float64Array(WEIGHTS);
  private readonly targets = new Float64Array(WEIGHTS);

  get silent(): boolean {
    const { weights } = this;
    for (let lane = 0; lane < LANES; lane++) if (weights[lane] !== 0 || weights[EAR_WEIGHTS + lane] !== 0) return false;
    return true;
  }

  /** With no arrival, the signal passes unfiltered. */
  aim({ volume, panning }: { readonly volume: number; readonly panning: Panning }, arrival: Arrival | null): void {
    const targets = this.targets.fill(0);
    for (let ear = 0; ear < 2; ear++) {
      const at = ear * EAR_WEIGHTS;
      if (!arrival) {
        targets[at + Lane.Plain] = volume;
        continue;
      }
      const toEar = clamp(ear ? arrival.direction[0] : -arrival.direction[0], -1, 1);
      if (panning === 'hrtf') {
        hrtfGains(targets, at, toEar, volume, arrival);
        targets[at + ITD] = toEar < 0 ? itdOf(-toEar) : 0;
      } else {
        const level = panning === 'stereo' ? volume * Math.sin(((1 + toEar) * Math.PI) / 4) : volume;
        for (let band = 0; band < 3; band++) targets[at + Lane.Band + band] = level * arrival.gains[band];
      }
    }
    dropOverflow(targets);
  }

  /** Aims at silence, and leaves the ITD as it is. */
  fadeOut(): void {
    this.targets.fill(0, 0, ITD).fill(0, EAR_WEIGHTS, EAR_WEIGHTS + ITD);
  }

  /** Lands on its targets at once. */
  settle(): void {
    this.weights.set(this.targets);
  }

  /** Starts from silence, with the ITD that it has. */
  fadeIn(): void {
    this.weights.fill(0, 0, ITD).fill(0, EAR_WEIGHTS, EAR_WEIGHTS + ITD);
  }

  /** Takes another's present ITD, so that the two are in phase if they come from one direction. */
  alignWith({ weights }: Panner): void {
    for (let at = ITD; at < WEIGHTS; at += EAR_WEIGHTS) this.weights[at] = weights[at];
  }

  /** Glides over a block in which there is nothing to hear. */
  skip({ keep }: PanBuffer): void {
    const { weights, targets } = this;
    for (let at = 0; at < WEIGHTS; at++) weights[at] = glide(weights[at], targets[at], keep);
  }

  /** Adds the buffer's block to one ear, and glides that ear's weights over it. */
  add(buffer: PanBuffer, ear: number, out: LaneInput): void {
    const { weights, targets } = this;
    const { gains, keep, faderBefore, fader } = buffer;
    const first = ear * EAR_WEIGHTS;
    const itd = weights[first + ITD];
    const source = buffer.delayed(itd, (weights[first + ITD] = glide(itd, targets[first + ITD], keep)));
    for (let lane = 0, at = first; lane < LANES; lane++, at++) {
      const weight = weights[at];
      gains[2 * lane] = weight * faderBefore;
      gains[2 * lane + 1] = (weights[at] = glide(weight, targets[at], keep)) * fader;
    }
    out.add(source, ear, buffer.frames, gains);
  }
}
