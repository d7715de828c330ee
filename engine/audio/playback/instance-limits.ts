import { DistanceGain } from '../../acoustics/direct/rolloff.ts';
import { distance } from '../../core/vec3.ts';
import type { WorldNode } from '../../world/node.ts';
import type { Playback } from './playback.ts';
import { DEFAULT_MAX_INSTANCES } from './settings.ts';

/** Equal descriptions have equal keys. Volume, pitch and position are left out, since each play may have its own. */
function keyOf({ tree, settings }: Playback): string {
  const { bus, loop, priority, maxInstances, steal, panning, distanceMin, distanceMax, rolloff } = settings;
  const limit = maxInstances ?? DEFAULT_MAX_INSTANCES;
  return [loop, priority, limit, steal, panning, distanceMin, distanceMax, rolloff, bus, tree?.key].join(' ');
}

const rolloff = new DistanceGain();

/** A virtual voice has no solved path, so its level leaves walls out. */
function levelOf({ channel, volume, settings, place }: Playback, listener: WorldNode): number {
  if (channel || !settings.spatial) return channel?.loudness ?? volume;
  rolloff.distance = distance(place, listener.worldPosition());
  rolloff.evaluate(settings);
  return volume * rolloff.gain;
}

/** Voice stealing: it counts the sounds of equal description that a stage plays, and picks one to stop at the limit. */
export class InstanceLimits {
  /** The playbacks of each description, oldest first. */
  private readonly groups = new Map<string, Set<Playback>>();
  private readonly keys = new Map<Playback, string>();

  /** Counts a newcomer. Returns the one that must stop for it, which is itself if it is refused. */
  add(newcomer: Playback, listener: WorldNode): Playback | null {
    const { maxInstances, steal } = newcomer.settings;
    if (maxInstances === null && newcomer.endless) return null;
    const key = keyOf(newcomer);
    const group = this.groups.get(key) ?? new Set();
    let loser: Playback | null = null;
    if (group.size >= (maxInstances ?? DEFAULT_MAX_INSTANCES)) {
      if (steal === 'none') return newcomer;
      for (const rival of group) {
        if (!loser || levelOf(rival, listener) < levelOf(loser, listener)) loser = rival;
        if (steal === 'oldest') break;
      }
    }
    this.groups.set(key, group.add(newcomer));
    this.keys.set(newcomer, key);
    return loser;
  }

  remove(playback: Playback): void {
    const key = this.keys.get(playback);
    if (key === undefined) return;
    const group = this.groups.get(key);
    this.keys.delete(playback);
    group?.delete(playback);
    if (!group?.size) this.groups.delete(key);
  }
}
