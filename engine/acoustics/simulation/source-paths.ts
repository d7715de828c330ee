import type { Bands } from '../../core/bands.ts';
import * as vec3 from '../../core/vec3.ts';
import { deviationGain } from '../diffraction/deviation.ts';
import { rolloffAt } from '../direct/rolloff.ts';
import type { PortalPath } from '../openings/portal-path.ts';
import { SoundPath } from '../path.ts';
import type { PathQuery, PathSum } from '../propagation.ts';
import type { Occlusion } from './occlusion.ts';

/** The outputs of all the simulators for one source, kept apart until they are summed. */
export class SourcePaths {
  readonly direct = new SoundPath('direct');
  readonly diffracted = new SoundPath('diffracted');
  readonly portal = new SoundPath('portal');
  readonly all: readonly SoundPath[] = [this.direct, this.diffracted, this.portal];
  /** The rooms and doors that `portal` goes through, while it is in use. */
  portalPath: PortalPath | null = null;
  /** The attenuation of a straight line in the open, for a source with no directivity. */
  readonly unobstructed: Bands = [0, 0, 0];
  /** The amplitude by band that enters the ear's space and excites its reverberation, for a source of amplitude 1. */
  readonly reverbInput: Bands = [0, 0, 0];
  /** The source's amplitude at 1 m, averaged over all directions and fading with its range. */
  power = 0;

  /** The path that bends. Between rooms it is the portal path, and the other two are silent. */
  get indirect(): SoundPath {
    return this.portalPath ? this.portal : this.diffracted;
  }

  /** For a source that no portals lead from. `airFactor` multiplies the decibels that the air takes. */
  setOcclusion({ transmission, diffraction }: Occlusion, query: PathQuery, airFactor: number): this {
    const { direct, diffracted } = this;
    const grazing = diffraction === 'grazing';
    for (let band = 0; band < 3; band++) {
      direct.transmitted[band] = grazing ? 1 : Math.sqrt(transmission[band]);
      // Diffraction carries what the direct path has lost, so that the two add up evenly at the edge of a shadow.
      diffracted.transmitted[band] = diffraction ? 1 - direct.transmitted[band] : 0;
    }
    direct.follow(null, query, airFactor);
    diffracted.follow(grazing ? null : diffraction, query, airFactor);
    this.portal.clear();
    this.portalPath = null;
    return this.finish(query, airFactor);
  }

  setPortalPath(path: PortalPath, query: PathQuery): this {
    const { direct, portal } = this;
    for (let band = 0; band < 3; band++) portal.transmitted[band] = Math.sqrt(path.transmission[band]);
    direct.clear();
    direct.follow(null, query, path.airFactor);
    portal.follow(path, query, path.airFactor);
    this.diffracted.clear();
    this.portalPath = path;
    return this.finish(query, path.airFactor);
  }

  sum(out: PathSum): void {
    const { direct, diffracted, portal, portalPath, all } = this;
    const pathed =
      diffracted.gain(1) > direct.gain(1) || (!direct.gain(1) && diffracted.transmitted[1] > direct.transmitted[1]);
    const strongest = portalPath ? portal : pathed ? diffracted : direct;
    out.route = portalPath ? 'portal' : pathed ? 'pathed' : 'direct';
    out.distance = strongest.distance;
    vec3.copy(out.direction, strongest.direction);
    for (let band = 0; band < 3; band++) {
      let gain = 0;
      let transmitted = 0;
      for (let i = 0; i < all.length; i++) {
        // A path that is not in use keeps the attenuation of an earlier query.
        if (all[i].transmitted[band] === 0) continue;
        gain += all[i].gain(band);
        transmitted += all[i].transmitted[band];
      }
      out.gains[band] = gain;
      // Between rooms, the transmission that a page is told is the doors' alone, without the loss at bends.
      out.transmission[band] = portalPath?.transmission[band] ?? transmitted ** 2;
    }
  }

  /** Works out what the reverb is fed, and takes the loss at its bends from the indirect path. */
  private finish({ distanceModel, directivity, air }: PathQuery, airFactor: number): this {
    const { direct, indirect } = this;
    const rolloff = rolloffAt(direct.distance, distanceModel);
    // Times its distance, a rolloff leaves only the fade with range: a diffuse field does not fall with distance.
    const near = Math.min(rolloffAt(1, distanceModel) || Infinity, rolloff * Math.max(direct.distance, 1));
    const far = rolloffAt(indirect.distance, distanceModel) * Math.max(indirect.distance, 1);
    const indirectShare = near && Math.min(far / near, 1);
    this.power = near * Math.sqrt((1 - directivity) ** 2 + directivity ** 2 / 3);
    for (let band = 0; band < 3; band++) {
      const kept = deviationGain(indirect.geometry?.deviation ?? 0, band);
      this.unobstructed[band] = rolloff * Math.exp((-airFactor * air[band] * direct.distance) / 2);
      // Reflections fill a room from its opening with less regard for the angle.
      this.reverbInput[band] = direct.transmitted[band] + indirect.transmitted[band] * Math.sqrt(kept) * indirectShare;
      indirect.transmitted[band] *= kept;
    }
    return this;
  }
}
