// What a scene's listener hears, for those who draw it.
import { PathSum, propagationOf, type PathSolver, type Propagation } from '../../../acoustics/propagation.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { WorldNode } from '../../../world/node.ts';
import type { Scene } from '../../../scene/scene.ts';
import { Ear } from './ear.ts';
import type { Player } from '../player.ts';
import { Soundscape } from '../soundscape.ts';
import type { Space } from '../space.ts';
import { SceneAcoustics } from '../../../acoustics/simulation/scene-acoustics.ts';

/** The strongest way from a sound to the ear. */
export interface Way {
  /** The sound, each corner, and the ear. */
  readonly points: Vec3[];
  readonly propagation: Propagation;
}

/** Of the positioned sounds that have a voice, and of the one on the node `also` even if it has none. */
export function liveWays(scene: Scene, spaces: typeof Space, also: WorldNode | null): Way[] {
  const scape = Soundscape.of(scene);
  const { medium, emitters } = spaces.of(scape);
  const heard = [...(emitters as Set<Player>)].filter(
    ({ playback, node, shown }) =>
      shown && playback.settings.spatial && (playback.track.voiced || (node && node === also)),
  );
  if (!heard.length || !medium.prepared) return [];
  const ear = new Ear().follow(medium.ear);
  return heard.map((player) => {
    let corners: readonly Vec3[] = [];
    const solver: PathSolver = {
      solve(query, out) {
        const paths = scene.system(SceneAcoustics).pathsOf(query);
        paths.sum(out);
        if (out.route !== 'direct') corners = paths.indirect.geometry?.corners ?? [];
      },
    };
    const path = medium.solve(
      player,
      player.playback.settings,
      ear,
      new PathSum(),
      scape.environment.simulator && solver,
      true,
    );
    return { points: [player.position, ...corners, ear.position].map(vec3.clone), propagation: propagationOf(path) };
  });
}

/** As far as it has been measured, or else by its room's estimate. */
export function ringingAtEar(scene: Scene): Reverberation | null {
  const acoustics = scene.findSystem(SceneAcoustics);
  return acoustics?.reverberationAt(acoustics.listenerPosition) ?? null;
}
