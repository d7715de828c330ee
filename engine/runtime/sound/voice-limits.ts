import type { Playback } from './playback.ts';
import { DEFAULT_MAX_INSTANCES } from './settings.ts';

/** A loop must be this much louder (3 dB) to take another's voice, so that near equals do not trade it to and fro. */
const INCUMBENT_BONUS = Math.SQRT2;

/** Those of the managed playbacks that deserve a voice: by priority, then by level at the ear. */
export function mostAudible(managed: readonly Playback[], voices: number): Set<Playback> {
  const candidates = managed.filter(({ path }) => path.inRange);
  if (candidates.length <= voices) return new Set(candidates);
  const ranked = candidates.map((playback) => ({
    playback,
    priority: playback.source.settings.priority,
    level: playback.loudness * (playback.track.voiced ? INCUMBENT_BONUS : 1),
  }));
  ranked.sort((a, b) => b.priority - a.priority || b.level - a.level);
  return new Set(ranked.slice(0, voices).map(({ playback }) => playback));
}

const instanceLimit = ({ source, managed }: Playback): number =>
  source.settings.maxInstances ?? (managed ? Infinity : DEFAULT_MAX_INSTANCES);

/** Those that must stop for a newcomer to play, or `null` if it is refused. `playing` is oldest first. */
export function displacedBy(newcomer: Playback, playing: ReadonlySet<Playback>): Playback[] | null {
  const limit = instanceLimit(newcomer);
  if (playing.size < limit) return [];
  const rivals = [...playing].filter((other) => other.clip === newcomer.clip && instanceLimit(other) < Infinity);
  if (rivals.length < limit) return [];
  const { steal } = newcomer.source.settings;
  if (steal === 'none') return null;
  // One that has yet to be heard has only its volume to go by.
  const levelOf = (each: Playback): number => (each.track.voiced ? each.loudness : each.source.settings.volume);
  if (steal === 'quietest') rivals.sort((a, b) => levelOf(a) - levelOf(b));
  return rivals.slice(0, rivals.length - limit + 1);
}
