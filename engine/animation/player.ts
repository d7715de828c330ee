import { clamp } from '../core/scalar.ts';
import type { Clip } from '../world/rig.ts';
import type { Channels } from './channels.ts';
import { blend } from './sample.ts';

/** Steps that add up to a clip's 32-bit duration, or to a fade, may fall this many seconds short of it. */
const ROUNDING = 1e-6;
/** Past this many layers in mid-fade, the pose of them all is frozen and fades as one. */
const MOST_LAYERS = 4;

export interface Pace {
  readonly speed: number;
  readonly loop: boolean;
}

/** Clips that were started together, or with none the rest pose, fading in over the layers before it. */
interface Layer {
  readonly clips: readonly Clip[];
  /** That of the longest clip. */
  readonly duration: number;
  readonly frozen?: Float64Array;
  /** By clip. It is `null` until it first moves, since where it starts depends on the way that it runs. */
  times: number[] | null;
  /** A layer that is fading out goes on at the pace that it last had. */
  pace: Pace;
  readonly fade: number;
  age: number;
}

const shareOf = ({ age, fade }: Layer): number => (age < fade - ROUNDING ? age / fade : 1);

const timesOf = ({ clips, duration, times }: Layer, { speed, loop }: Pace): number[] =>
  times ?? clips.map(() => (speed < 0 && !loop ? duration : 0));

function wrap(time: number, duration: number): number {
  const within = duration && time - duration * Math.floor(time / duration);
  return within > 0 && within < duration - ROUNDING ? within : 0;
}

/**
 * Returns whether all its clips have run out. In a loop each wraps at its own length. Otherwise a short clip's time runs
 * on to the end of the longest, so that backwards is forwards in reverse.
 */
function run(layer: Layer, dt: number): boolean {
  const { speed, loop } = layer.pace;
  layer.age += dt;
  const { clips, duration } = layer;
  if (!clips.length || !speed) return false;
  const times = timesOf(layer, layer.pace).map((time) => time + speed * dt);
  const ranOut = !loop && times.every((time, i) => (speed > 0 ? clips[i].duration - time : time) <= ROUNDING);
  layer.times = times.map((time, i) =>
    loop ? wrap(time, clips[i].duration) : !ranOut ? clamp(time, 0, duration) : speed > 0 ? duration : 0,
  );
  return ranOut;
}

/** Keeps the time of one copy's animation, and cross-fades from one set of clips to the next. */
export class Player {
  pace: Pace = { speed: 1, loop: true };

  private layers: Layer[] = [];
  /** The way that the clips were running when they ran out; 0 until then. */
  private endedTowards = 0;
  private readonly values: Float64Array;
  private readonly scratch: Float64Array;

  constructor(private readonly channels: Channels) {
    this.values = channels.rest.slice();
    this.scratch = channels.rest.slice();
    this.play([], 0);
  }

  /** The clips that have a share in the pose. */
  get clips(): Clip[] {
    return this.layers.flatMap(({ clips }) => clips);
  }

  /** That of the longest clip. */
  get time(): number {
    const { clips, duration } = this.top;
    return timesOf(this.top, this.pace)[clips.findIndex((clip) => clip.duration === duration)] ?? 0;
  }

  /** Whether time would change anything. */
  get moving(): boolean {
    const { speed, loop } = this.pace;
    const { clips, duration } = this.top;
    if (this.layers.length > 1) return true;
    return Boolean(clips.length && speed) && (loop ? duration > 0 : this.endedTowards !== Math.sign(speed));
  }

  private get top(): Layer {
    return this.layers[this.layers.length - 1];
  }

  /** Starts some clips together, or with none the rest pose. */
  play(clips: readonly Clip[], fade: number): void {
    const duration = clips.reduce((most, clip) => Math.max(most, clip.duration), 0);
    const layer = { clips, duration, times: null, pace: this.pace, fade, age: 0 };
    // A layer that no time has passed for has no share yet.
    if (this.layers.length > 1 && !this.top.age) this.layers.pop();
    if (this.layers.length >= MOST_LAYERS) this.layers = [{ ...layer, clips: [], frozen: this.pose().slice() }];
    const isAtRest = this.layers.every((each) => !each.clips.length && !each.frozen);
    this.layers.push(layer);
    this.endedTowards = 0;
    if (shareOf(layer) === 1 || (!clips.length && isAtRest)) this.finishFade();
  }

  /** A time past the end wraps if it loops, and else is the end. */
  seek(time: number): void {
    const { top, pace } = this;
    top.times = top.clips.map(({ duration }) =>
      pace.loop && time > duration ? wrap(time, duration) : Math.min(time, top.duration),
    );
    this.endedTowards = 0;
  }

  finishFade(): void {
    this.layers = [this.top];
  }

  /** Returns true when this step has taken the last of clips that do not loop to its end. */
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
      else channels.sample(out, layer.clips, timesOf(layer, layer === top ? this.pace : layer.pace));
      if (!index || !share) return;
      for (const channel of channels.list) blend(values, channel.at, scratch, channel.at, channel, share);
    });
    return values;
  }
}
