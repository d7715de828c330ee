import { PROCESSOR_NAME, type Batch, type WorkletMessage } from './commands.ts';
import { Mixer } from './mixer.ts';

// TypeScript has no library for a worklet's scope.
declare const sampleRate: number;
declare const currentFrame: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

class MixerProcessor extends AudioWorkletProcessor {
  private readonly mixer: Mixer;

  constructor({ processorOptions }: { processorOptions: { wasm: BufferSource } }) {
    super();
    this.mixer = new Mixer(processorOptions.wasm, sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<Batch>) => this.mixer.schedule(data);
  }

  process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    this.mixer.feed(inputs, currentFrame);
    this.mixer.render(outputs[0][0], outputs[0][1], currentFrame);
    const report = this.mixer.takeReport();
    const levels = this.mixer.buses.takeLevels();
    const streams = this.mixer.takeStreamNotices();
    if (report || levels || streams) this.port.postMessage({ report, levels, streams } satisfies WorkletMessage);
    return true;
  }
}

registerProcessor(PROCESSOR_NAME, MixerProcessor);
