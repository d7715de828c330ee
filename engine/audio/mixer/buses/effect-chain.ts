import type { Effect } from '../bus-layout.ts';
import { BLOCK } from '../../dsp/kernel.ts';
import { Compressor } from './compressor.ts';
import { Echo } from './echo.ts';
import { Filter } from './filter.ts';
import type { Processor, Stereo } from './processor.ts';
import { Ramp } from './ramp.ts';

interface Slot {
  readonly type: Effect['type'];
  readonly processor: Processor;
  /** How much of it is heard in place of its input. A slot that is heading for 0 has been removed. */
  readonly wet: Ramp;
}

function createSlot(effect: Effect, sampleRate: number): Slot {
  const { type } = effect;
  const processor =
    type === 'delay'
      ? new Echo(sampleRate)
      : type === 'compressor'
        ? new Compressor(sampleRate)
        : new Filter(type, sampleRate);
  processor.set(effect);
  processor.settle();
  const wet = new Ramp(0);
  wet.aim(1);
  return { type, processor, wet };
}

/** A bus's effects, in order. One that comes or goes is crossfaded, and one that stays keeps its tail. */
export class EffectChain {
  private slots: Slot[] = [];
  private readonly dry: Stereo = [new Float32Array(BLOCK), new Float32Array(BLOCK)];

  constructor(private readonly sampleRate: number) {}

  get ringing(): boolean {
    for (let i = 0; i < this.slots.length; i++) if (this.slots[i].processor.ringing) return true;
    return false;
  }

  /** Each effect takes over the next slot of its type. */
  set(effects: readonly Effect[]): void {
    const old = this.slots;
    const slots: Slot[] = (this.slots = []);
    const drop = (count: number): void => {
      for (const slot of old.splice(0, count)) {
        slot.wet.aim(0);
        if (slot.wet.value > 0) slots.push(slot);
      }
    };
    for (const effect of effects) {
      const match = old.findIndex(({ type, wet }) => type === effect.type && wet.target === 1);
      drop(match);
      const slot = (match >= 0 && old.shift()) || createSlot(effect, this.sampleRate);
      slot.processor.set(effect);
      slots.push(slot);
    }
    drop(old.length);
  }

  /** Ends every crossfade and glide at once, which would click unless nothing is sounding. */
  settle(): void {
    this.slots = this.slots.filter(({ wet }) => wet.target === 1);
    for (const { processor, wet } of this.slots) {
      processor.settle();
      wet.settle();
      if (processor instanceof Echo) processor.open();
    }
  }

  process(signal: Stereo, frames: number): void {
    const { slots, dry } = this;
    for (let index = 0; index < slots.length; index++) {
      const { processor, wet } = slots[index];
      wet.advance(frames / this.sampleRate);
      const crossing = wet.before < 1 || wet.value < 1;
      for (let side = 0; crossing && side < 2; side++) dry[side].set(signal[side]);
      processor.process(signal, frames);
      for (let side = 0; crossing && side < 2; side++)
        for (let i = 0; i < frames; i++)
          signal[side][i] = dry[side][i] + (signal[side][i] - dry[side][i]) * wet.at((i + 1) / frames);
      if (wet.value === 0 && wet.target === 0) slots.splice(index--, 1);
    }
  }
}
