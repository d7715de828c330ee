import type { Batch, Command, MixerReport, Samples } from './commands.ts';
import { FilterBank } from './filter-bank.ts';
import { BLOCK, Kernel } from './kernel.ts';
import { Voice, Workspace } from './voice.ts';

/** The kernel works on this many frames at a time, so blocks are cut only at multiples of it. */
export const FRAME_STEP = 4;

/** Turns time-stamped commands into stereo samples. It knows nothing of Web Audio, and runs on any thread. */
export class Mixer {
  private readonly workspace: Workspace;
  private readonly bank: FilterBank;
  private readonly clips = new Map<number, Samples>();
  private readonly voices = new Map<number, Voice>();
  /** In order of time. */
  private readonly queue: Batch[] = [];
  private ended: number[] = [];
  private loadChanged = false;

  constructor(
    wasm: BufferSource,
    private readonly sampleRate: number,
  ) {
    const kernel = new Kernel(wasm);
    this.workspace = new Workspace(kernel, sampleRate);
    this.bank = new FilterBank(kernel, sampleRate);
  }

  schedule(batch: Batch): void {
    let at = this.queue.length;
    while (at > 0 && this.queue[at - 1].time > batch.time) at--;
    this.queue.splice(at, 0, batch);
  }

  /** Fills two arrays, whose length is a multiple of `FRAME_STEP`, with the sound from a frame of its clock onwards. */
  render(left: Float32Array, right: Float32Array, firstFrame: number): void {
    for (let at = 0; at < left.length;) {
      const frames = Math.min(this.obeyDue(firstFrame + at), left.length - at, BLOCK);
      for (const [id, voice] of this.voices) {
        voice.render(this.bank, frames);
        if (!voice.finished) continue;
        if (!voice.stopping) this.ended.push(id);
        this.voices.delete(id);
        this.loadChanged = true;
      }
      this.bank.drain(left, right, at, frames);
      at += frames;
    }
  }

  /** What has happened since the last call, if anything has. */
  takeReport(): MixerReport | null {
    if (!this.loadChanged) return null;
    const report = { ended: this.ended, voices: this.voices.size, clips: this.clips.size };
    this.ended = [];
    this.loadChanged = false;
    return report;
  }

  /** Returns how many frames may be mixed before the next command. */
  private obeyDue(frame: number): number {
    while (this.queue.length) {
      const { time, commands } = this.queue[0];
      const wait = Math.max(Math.round(time * this.sampleRate) - frame, 0);
      if (wait >= FRAME_STEP) return wait - (wait % FRAME_STEP);
      this.queue.shift();
      for (const command of commands) this.obey(command, wait / this.sampleRate);
    }
    return Infinity;
  }

  private obey(command: Command, wait: number): void {
    if (command.type === 'mix') return this.voices.get(command.voice)?.setMix(command.mix);
    if (command.type === 'fade') return this.voices.get(command.voice)?.fade(command.to, command.seconds);
    this.loadChanged = true;
    if (command.type === 'add-clip') {
      this.clips.set(command.clip, command.samples);
    } else if (command.type === 'remove-clip') {
      this.clips.delete(command.clip);
    } else if (command.type === 'start') {
      const samples = this.clips.get(command.clip);
      if (!samples) throw new Error(`Voice ${command.voice} was started before its clip was added to the mixer.`);
      this.voices.set(command.voice, new Voice(this.workspace, samples, command, wait));
    } else {
      // The voice may have ended while the command was on its way.
      const voice = this.voices.get(command.voice);
      if (!voice) return;
      voice.stopping = true;
      voice.fade(0, command.seconds);
    }
  }
}
