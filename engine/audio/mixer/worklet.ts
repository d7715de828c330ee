import { PROCESSOR_NAME, type Batch, type WorkletMessage } from './commands.ts';
import { Mixer } from './mixer.ts';

// TypeScript has no library for a worklet's scope.
declare const sampleRate: number;
declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** The seconds between the ticks that stand in for a hidden tab's timers. */
const TICK = 0.05;

class MixerProcessor extends AudioWorkletProcessor {
  private readonly mixer: Mixer;
  /** The frame at which the page is next sent a message though there is no news. */
  private tickAt = Infinity;

  constructor({ processorOptions }: { processorOptions: { wasm: BufferSource } }) {
    super();
    this.mixer = new Mixer(processorOptions.wasm, sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<Batch | boolean>) => {
      // The page asks for ticks while its own timers are throttled.
      if (typeof data === 'boolean') this.tickAt = data ? 0 : Infinity;
      else this.mixer.schedule(data);
    };
  }

  process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    this.mixer.feed(inputs, currentFrame);
    this.mixer.render(outputs[0][0], outputs[0][1], currentFrame);
    const report = this.mixer.takeReport();
    const levels = this.mixer.buses.takeLevels();
    const streams = this.mixer.takeStreamNotices();
    const tick = currentFrame >= this.tickAt;
    if (tick) this.tickAt = currentFrame + TICK * sampleRate;
    if (report || levels || streams || tick)
      this.port.postMessage({ report, levels, streams, tick } satisfies WorkletMessage);
    return true;
  }
}

registerProcessor(PROCESSOR_NAME, MixerProcessor);
