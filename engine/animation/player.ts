import type { Clip } from '../world/rig.ts';
import type { Channels } from './channels.ts';
import { blend } from './sample.ts';

/** Steps that add up to a clip's 32-bit duration, or to a fade, may fall this many seconds short of it. */
const ROUNDING = 1e-6;
/** Past this many clips in mid-fade, the pose of them all is frozen and fades as one. */
const MOST_LAYERS = 4;

export interface Pace {
  readonly speed: number;
  readonly loop: boolean;
}

/** A clip, or the rest pose, fading in over those before it. */
interface Layer {
  readonly clip: Clip | null;
  readonly frozen?: Float64Array;
  /** `null` until it first moves, since where it starts depends on the way that it runs. */
  time: number | null;
  /** A layer that is fading out goes on at the pace that it last had. */
  pace: Pace;
  readonly fade: number;
  age: number;
}

const shareOf = ({ age, fade }: Layer): number => (age < fade - ROUNDING ? age / fade : 1);

const timeOf = ({ clip, time }: Layer, { speed, loop }: Pace): number =>
  time ?? (speed < 0 && !loop ? (clip?.duration ?? 0) : 0);

function wrap(time: number, duration: number): number {
  const within = duration && time - duration * Math.floor(time / duration);
  return within > 0 && within < duration - ROUNDING ? within : 0;
}

/** Returns whether it has run out. */
function run(layer: Layer, dt: number): boolean {
  const { speed, loop } = layer.pace;
  layer.age += dt;
  if (!layer.clip || !speed) return false;
  const { duration } = layer.clip;
  const time = timeOf(layer, layer.pace) + speed * dt;
  const ranOut = !loop && (speed > 0 ? time >= duration - ROUNDING : time <= ROUNDING);
  layer.time = loop ? wrap(time, duration) : !ranOut ? time : speed > 0 ? duration : 0;
  return ranOut;
}

/** Keeps the time of one copy's animation, and cross-fades from one clip to the next. */
export class Player {
  pace: Pace = { speed: 1, loop: true };

  private layers: Layer[] = [];
  /** The way that the clip was running when it ran out; 0 until then. */
  private endedTowards = 0;
  private readonly values: Float64Array;
  private readonly scratch: Float64Array;

  constructor(private readonly channels: Channels) {
    this.values = channels.rest.slice();
    this.scratch = channels.rest.slice();
    this.play(null, 0);
  }

  /** The clips that have a share in the pose. */
  get clips(): Clip[] {
    return this.layers.flatMap(({ clip }) => clip ?? []);
  }

  get time(): number {
    return timeOf(this.top, this.pace);
  }

  /** Whether time would change anything. */
  get moving(): boolean {
    const { speed, loop } = this.pace;
    const { clip } = this.top;
    if (this.layers.length > 1) return true;
    return Boolean(clip && speed) && (loop ? Boolean(clip?.duration) : this.endedTowards !== Math.sign(speed));
  }

  private get top(): Layer {
    return this.layers[this.layers.length - 1];
  }

  /** Starts a clip, or with `null` the rest pose. */
  play(clip: Clip | null, fade: number): void {
    const layer = { clip, time: null, pace: this.pace, fade, age: 0 };
    // A layer that no time has passed for has no share yet.
    if (this.layers.length > 1 && !this.top.age) this.layers.pop();
    if (this.layers.length >= MOST_LAYERS) this.layers = [{ ...layer, clip: null, frozen: this.pose().slice() }];
    const isAtRest = this.layers.every((each) => !each.clip && !each.frozen);
    this.layers.push(layer);
    this.endedTowards = 0;
    if (shareOf(layer) === 1 || (!clip && isAtRest)) this.finishFade();
  }

  /** A time past the end wraps if it loops, and else is the end. */
  seek(time: number): void {
    const duration = this.top.clip?.duration ?? 0;
    this.top.time = this.pace.loop && time > duration ? wrap(time, duration) : Math.min(time, duration);
    this.endedTowards = 0;
  }

  finishFade(): void {
    this.layers = [this.top];
  }

  /** Returns true when this step has taken a clip that does not loop to its end. */
  advance(dt: number): boolean {
    this.top.pace = this.pace;
    let ranOut = false;
    for (const layer of this.layers) ranOut = run(layer, dt);
    const whole = this.layers.findLastIndex((layer) => shareOf(layer) === 1);
    if (whole > 0) this.layers.splice(0, whole);
    const before = this.endedTowards;
    if (this.pace.speed) this.endedTowards = ranOut ? Math.sign(this.pace.speed) : 0;
    return ranOut && before !== this.endedTowards;
  }

  /** Laid out as `Channels` has it. The same array is returned, and updated, each time. */
  pose(): Float64Array {
    const { channels, values, scratch, top } = this;
    this.layers.forEach((layer, index) => {
      const share = index ? shareOf(layer) : 1;
      const out = index ? scratch : values;
      if (layer.frozen) out.set(layer.frozen);
      else channels.sample(out, layer.clip, timeOf(layer, layer === top ? this.pace : layer.pace));
      if (!index || !share) return;
      for (const channel of channels.list) blend(values, channel.at, scratch, channel.at, channel, share);
    });
    return values;
  }
}
