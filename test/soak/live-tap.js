// Reads every sample that the page's mixer puts out.
import { AudioWorkletNode } from 'standardized-audio-context';
import { audio } from '../../elements/index.ts';

const PROCESSOR = `registerProcessor('soak-tap', class extends AudioWorkletProcessor {
  constructor() {
    super();
    this.peak = 0;
    this.port.onmessage = () => {
      this.port.postMessage(this.peak);
      this.peak = 0;
    };
  }
  process([input]) {
    for (const channel of input) for (const sample of channel) this.peak = Math.max(this.peak, Math.abs(sample));
    return true;
  }
});`;

/** Returns a function that promises the largest sample since it was last called. One NaN makes that NaN. */
export async function tapMixer() {
  await audio.unlock();
  const url = URL.createObjectURL(new Blob([PROCESSOR], { type: 'text/javascript' }));
  await audio.context.audioWorklet.addModule(url);
  URL.revokeObjectURL(url);
  const tap = new AudioWorkletNode(audio.context, 'soak-tap');
  audio.output.connect(tap).connect(audio.context.destination);
  return () =>
    new Promise((resolve) => {
      tap.port.onmessage = ({ data }) => resolve(data);
      tap.port.postMessage(null);
    });
}
