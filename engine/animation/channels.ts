import type { Clip, Track, TrackPath } from '../world/rig.ts';
import { sample } from './sample.ts';

/** One property that some clip sets. */
export interface Channel extends Pick<Track, 'node' | 'path' | 'size'> {
  /** Where its numbers start in a pose. */
  readonly at: number;
}

/** Lays all that a model's clips set side by side, so that a pose is one list of numbers. Its copies share it. */
export class Channels {
  /** The channels are sorted by node. */
  readonly list: Channel[] = [];
  readonly rest: Float64Array;

  /** For each clip, where each of its tracks starts in a pose. */
  private readonly places = new Map<Clip, number[]>();

  constructor(clips: readonly Clip[], restOf: (node: number, path: TrackPath) => ArrayLike<number> | undefined) {
    const byKey = new Map<string, Channel>();
    let length = 0;
    const placeOf = ({ node, path, size: own, element }: Track): number => {
      const [first, size] = element ?? [0, own];
      let channel = byKey.get(node + path);
      if (!channel) {
        byKey.set(node + path, (channel = { node, path, size, at: length }));
        this.list.push(channel);
        length += size;
      }
      return channel.at + first;
    };
    for (const clip of clips) this.places.set(clip, clip.tracks.map(placeOf));
    this.list.sort((a, b) => a.node - b.node);
    this.rest = new Float64Array(length);
    for (const { node, path, at } of this.list) this.rest.set(restOf(node, path) ?? [], at);
  }

  /** Each clip has its own time. What none sets is at rest, and of two that set one channel, the later counts. */
  sample(out: Float64Array, clips: readonly Clip[], times: readonly number[]): void {
    out.set(this.rest);
    clips.forEach((clip, index) =>
      this.places.get(clip)?.forEach((at, i) => sample(out, at, clip.tracks[i], times[index])),
    );
  }
}
