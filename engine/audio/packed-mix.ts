// A mix as a row of numbers, so that a frame's updates reach the mixer without an object for each voice.
import type { Bands } from '../core/bands.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Panning, VoiceMix } from './commands.ts';

/** The voice's id, then its mix, its `ORDER` and its `TIME`. */
export const MIX_STRIDE = 18;

/** 0 to change a voice, the id of a clip to wake a loop of it, or `SLEEP` to fade one out for good. */
export const ORDER = 16;
export const SLEEP = -1;

/** The `origin` of a loop that wakes, or the seconds that one takes to fade out. */
export const TIME = 17;

const PANNINGS: readonly Panning[] = ['hrtf', 'stereo', 'none'];

export function packMix(out: Float64Array, at: number, voice: number, mix: VoiceMix): void {
  const { loop, arrival } = mix;
  out[at] = voice;
  out[at + ORDER] = 0;
  out[at + 1] = mix.volume;
  out[at + 2] = mix.pitch;
  out[at + 3] = mix.bus;
  out[at + 4] = PANNINGS.indexOf(mix.panning);
  out[at + 5] = loop ? 1 : 0;
  out[at + 8] = arrival ? 1 : 0;
  if (loop) {
    out[at + 6] = loop[0];
    out[at + 7] = loop[1];
  }
  if (!arrival) return;
  out[at + 9] = arrival.delay;
  for (let i = 0; i < 3; i++) {
    out[at + 10 + i] = arrival.gains[i];
    out[at + 13 + i] = arrival.direction[i];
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

  private readonly span: [number, number] = [0, 0];
  private readonly way = { gains: [0, 0, 0] as Bands, direction: [0, 0, 0] as Vec3, delay: 0 };

  read(rows: Float64Array, at: number): this {
    const { span, way } = this;
    this.volume = rows[at + 1];
    this.pitch = rows[at + 2];
    this.bus = rows[at + 3];
    this.panning = PANNINGS[rows[at + 4]];
    this.loop = rows[at + 5] ? span : null;
    this.arrival = rows[at + 8] ? way : null;
    span[0] = rows[at + 6];
    span[1] = rows[at + 7];
    way.delay = rows[at + 9];
    for (let i = 0; i < 3; i++) {
      way.gains[i] = rows[at + 10 + i];
      way.direction[i] = rows[at + 13 + i];
    }
    return this;
  }
}

export function copyMix({ volume, pitch, bus, panning, loop, arrival }: VoiceMix): VoiceMix {
  return {
    volume,
    pitch,
    bus,
    panning,
    loop: loop && [loop[0], loop[1]],
    arrival: arrival && { gains: [...arrival.gains], direction: [...arrival.direction], delay: arrival.delay },
  };
}
