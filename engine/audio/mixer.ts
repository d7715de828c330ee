import type { Batch, Command, MixerReport, Samples } from './commands.ts';
import { FilterBank } from './filter-bank.ts';
import { BLOCK, FRAME_STEP, Kernel } from './kernel.ts';
import { MIX_STRIDE, UnpackedMix } from './packed-mix.ts';
import { Voice, Workspace } from './voice.ts';

/** Turns time-stamped commands into stereo samples. It knows nothing of Web Audio, and runs on any thread. */
export class Mixer {
  private readonly workspace: Workspace;
  private readonly bank: FilterBank;
  private readonly clips = new Map<number, Samples>();
  private readonly voices = new Map<number, Voice>();
  /** In order of time. */
  private readonly queue: Batch[] = [];
  private readonly unpacked = new UnpackedMix();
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

  /** Obeys a batch that is due at the next frame to be mixed, and keeps no part of it. */
  obeyBatch({ time, commands, mixes, mixCount = 0 }: Batch, frame: number): void {
    const first = Math.max(Math.round(time * this.sampleRate), frame);
    for (let i = 0; i < commands.length; i++) this.obey(commands[i], first);
    for (let at = 0; mixes && at < mixCount * MIX_STRIDE; at += MIX_STRIDE)
      this.voices.get(mixes[at])?.setMix(this.unpacked.read(mixes, at));
  }

  /** Fills two arrays, whose length is a multiple of `FRAME_STEP`, with the sound from a frame of its clock onwards. */
  render(left: Float32Array, right: Float32Array, firstFrame: number): void {
    for (let at = 0; at < left.length;) {
      const frames = Math.min(this.obeyDue(firstFrame + at), left.length - at, BLOCK);
      for (const [id, voice] of this.voices) {
        voice.render(this.bank, firstFrame + at, frames);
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
      const batch = this.queue[0];
      const wait = Math.max(Math.round(batch.time * this.sampleRate) - frame, 0);
      if (wait >= FRAME_STEP) return wait - (wait % FRAME_STEP);
      this.queue.shift();
      this.obeyBatch(batch, frame);
    }
    return Infinity;
  }

  private obey(command: Command, frame: number): void {
    if (command.type === 'buses') return;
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
      const first = Math.max(Math.round((command.at ?? 0) * this.sampleRate), frame);
      const leader = this.voices.get(command.after ?? NaN) ?? null;
      this.voices.set(command.voice, new Voice(this.workspace, samples, command, first, leader));
    } else {
      // The voice may have ended while the command was on its way.
      const voice = this.voices.get(command.voice);
      if (!voice) return;
      voice.stop(command.seconds, frame);
    }
  }
}
