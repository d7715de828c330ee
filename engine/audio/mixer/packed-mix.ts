// A mix as a row of numbers, so that a frame's updates reach the mixer without an object for each voice.
import type { Bands } from '../../core/bands.ts';
import type { Vec3 } from '../../core/vec3.ts';
import { SENDS, type Arrival, type Panning, type VoiceMix } from './commands.ts';

// Each of these parts of a row begins with whether the mix has it.
const LOOP = 5;
const ARRIVAL = 8;
const DETOUR = 16;
const SENDING = 24;

/** 0 to change a voice, the id of a clip to wake a loop of it, `SLEEP` to fade one out for good, or `TUNE`. */
export const ORDER = SENDING + 1 + SENDS;
export const SLEEP = -1;

/** The row holds a reverb's slot and its settings, in place of a voice and its mix. */
export const TUNE = -2;

/** The `origin` of a loop that wakes, or the seconds that one takes to fade out. */
export const TIME = ORDER + 1;

/** The voice's id, then its mix, its `ORDER` and its `TIME`. */
export const MIX_STRIDE = TIME + 1;

const PANNINGS: readonly Panning[] = ['hrtf', 'stereo', 'none'];

function packArrival(out: Float64Array, at: number, arrival: Arrival | null): void {
  out[at] = arrival ? 1 : 0;
  if (!arrival) return;
  out[at + 1] = arrival.delay;
  for (let i = 0; i < 3; i++) {
    out[at + 2 + i] = arrival.gains[i];
    out[at + 5 + i] = arrival.direction[i];
  }
}

export function packMix(out: Float64Array, at: number, voice: number, mix: VoiceMix): void {
  const { loop, sends } = mix;
  out[at] = voice;
  out[at + ORDER] = 0;
  out[at + 1] = mix.volume;
  out[at + 2] = mix.pitch;
  out[at + 3] = mix.bus;
  out[at + 4] = PANNINGS.indexOf(mix.panning);
  out[at + LOOP] = loop ? 1 : 0;
  if (loop) {
    out[at + LOOP + 1] = loop[0];
    out[at + LOOP + 2] = loop[1];
  }
  packArrival(out, at + ARRIVAL, mix.arrival);
  packArrival(out, at + DETOUR, mix.detour);
  out[at + SENDING] = sends ? 1 : 0;
  if (sends) for (let i = 0; i < SENDS; i++) out[at + SENDING + 1 + i] = sends[i];
}

class UnpackedArrival implements Arrival {
  readonly gains: Bands = [0, 0, 0];
  readonly direction: Vec3 = [0, 0, 0];
  delay = 0;

  read(rows: Float64Array, at: number): this | null {
    if (!rows[at]) return null;
    this.delay = rows[at + 1];
    for (let i = 0; i < 3; i++) {
      this.gains[i] = rows[at + 2 + i];
      this.direction[i] = rows[at + 5 + i];
    }
    return this;
  }
}

/** One mix, which each `read` overwrites. */
export class UnpackedMix implements VoiceMix {
  volume = 1;
  pitch = 1;
  bus = 0;
  panning: Panning = 'none';
  loop: VoiceMix['loop'] = null;
  arrival: VoiceMix['arrival'] = null;
  detour: VoiceMix['detour'] = null;
  sends: VoiceMix['sends'] = null;

  private readonly span: [number, number] = [0, 0];
  private readonly ways = [new UnpackedArrival(), new UnpackedArrival()];
  private readonly amplitudes = new Float64Array(SENDS);

  read(rows: Float64Array, at: number): this {
    const { span, ways, amplitudes } = this;
    this.volume = rows[at + 1];
    this.pitch = rows[at + 2];
    this.bus = rows[at + 3];
    this.panning = PANNINGS[rows[at + 4]];
    this.loop = rows[at + LOOP] ? span : null;
    span[0] = rows[at + LOOP + 1];
    span[1] = rows[at + LOOP + 2];
    this.arrival = ways[0].read(rows, at + ARRIVAL);
    this.detour = ways[1].read(rows, at + DETOUR);
    this.sends = rows[at + SENDING] ? amplitudes : null;
    if (this.sends) for (let i = 0; i < SENDS; i++) amplitudes[i] = rows[at + SENDING + 1 + i];
    return this;
  }
}

const copyArrival = (arrival: Arrival | null): Arrival | null =>
  arrival && { gains: [...arrival.gains], direction: [...arrival.direction], delay: arrival.delay };

export function copyMix({ volume, pitch, bus, panning, loop, arrival, detour, sends }: VoiceMix): VoiceMix {
  return {
    volume,
    pitch,
    bus,
    panning,
    loop: loop && [loop[0], loop[1]],
    arrival: copyArrival(arrival),
    detour: copyArrival(detour),
    sends: sends && Float64Array.from(sends),
  };
}
