import type { Bands } from '../../core/bands.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import { directivityGain } from '../direct/directivity.ts';
import type { Path, PathQuery } from '../direct/propagation.ts';
import { Spread, type Reach } from '../direct/rolloff.ts';
import type { Route } from '../openings/route.ts';
import { bendGain } from './bends.ts';
import type { Detour, Passage } from './passage.ts';

const spread = new Spread();
const heading: Vec3 = [0, 0, 0];

function rolloffAt(distance: number, reach: Reach): number {
  spread.distance = distance;
  spread.over(reach);
  return spread.gain;
}

/** One way in, as amplitudes by band. They are kept apart because only what obstacles do may be smoothed over time. */
export class Leg {
  /** What obstacles let by. */
  readonly passing: Bands = [0, 0, 0];
  /** What distance, air and directivity would leave without them. */
  readonly carried: Bands = [0, 0, 0];
  readonly direction: Vec3 = [0, 0, 0];
  distance = 0;

  /** The sound sets out towards `first`, and is heard from `last`. */
  follow(query: PathQuery, first: Vec3Like, last: Vec3Like, distance: number, airFactor: number): void {
    const { source, ear, facing, directivity, air, reach } = query;
    const cosine = vec3.equals(source, first) ? 1 : vec3.dot(vec3.towards(heading, source, first), facing);
    const gain = rolloffAt(distance, reach) * directivityGain(directivity, cosine);
    for (let band = 0; band < 3; band++) this.carried[band] = gain * Math.exp((-airFactor * air[band] * distance) / 2);
    vec3.towards(this.direction, ear, last);
    this.distance = distance;
  }

  gain(band: number): number {
    return this.passing[band] * this.carried[band];
  }
}

/** How a sound is heard from where its ends are now: through what is in the way, and around it. */
export class Mixture {
  readonly through = new Leg();
  readonly around = new Leg();
  /** What the straight line would carry in the open, from a sound with no directivity. */
  readonly unobstructed: Bands = [0, 0, 0];
  /** The amplitude that enters the ear's space, of a sound of amplitude 1. */
  readonly entering: Bands = [0, 0, 0];
  /** The sound's amplitude at 1 m, averaged over all directions and fading with its range. */
  power = 0;
  /** Between rooms it is the only way. */
  route: Route | null = null;
  /** The way that `around` takes. */
  detour: Detour | null = null;

  /** `air` multiplies the decibels that the air takes. */
  ofPassage({ transmission, detour }: Passage, query: PathQuery, air: number): this {
    this.route = null;
    for (let band = 0; band < 3; band++) {
      const passing = (this.through.passing[band] = detour === 'grazing' ? 1 : Math.sqrt(transmission[band]));
      // The detour carries what the straight line has lost, so that the two add up evenly at the edge of a shadow.
      this.around.passing[band] = detour ? 1 - passing : 0;
    }
    return this.follow(detour === 'grazing' ? null : detour, query, air);
  }

  ofRoute(route: Route, query: PathQuery): this {
    this.route = route;
    this.through.passing.fill(0);
    for (let band = 0; band < 3; band++) this.around.passing[band] = Math.sqrt(route.transmission[band]);
    return this.follow(route, query, route.air);
  }

  sum(out: Path): void {
    const { through, around, route } = this;
    const pathed = around.gain(1) > through.gain(1) || (!through.gain(1) && around.passing[1] > through.passing[1]);
    const strongest = route || pathed ? around : through;
    out.route = route ? 'portal' : pathed ? 'pathed' : 'direct';
    out.distance = strongest.distance;
    vec3.copy(out.direction, strongest.direction);
    for (let band = 0; band < 3; band++) {
      out.gains[band] = through.gain(band) + around.gain(band);
      out.transmission[band] = route?.transmission[band] ?? (through.passing[band] + around.passing[band]) ** 2;
    }
  }

  /** Adds distance, air and bends to what the legs pass. */
  private follow(detour: Detour | null, query: PathQuery, air: number): this {
    const { through, around } = this;
    const { source, ear, reach, directivity } = query;
    this.detour = detour;
    const distance = vec3.distance(source, ear);
    const length = detour ? vec3.distance(source, detour.first) + detour.span + vec3.distance(detour.last, ear) : 0;
    through.follow(query, ear, source, distance, air);
    around.follow(query, detour?.first ?? ear, detour?.opening ?? source, length || distance, air);

    const inRange = (metres: number): number => rolloffAt(metres, reach) * Math.max(metres, 1);
    const near = Math.min(rolloffAt(1, reach) || Infinity, inRange(distance));
    const detourShare = near && Math.min(inRange(around.distance) / near, 1);
    this.power = near * Math.sqrt((1 - directivity) ** 2 + directivity ** 2 / 3);
    for (let band = 0; band < 3; band++) {
      const kept = bendGain(detour?.bend ?? 0, band);
      this.unobstructed[band] = rolloffAt(distance, reach) * Math.exp((-air * query.air[band] * distance) / 2);
      // Reflections fill a room from its opening with less regard for the angle.
      this.entering[band] = through.passing[band] + around.passing[band] * Math.sqrt(kept) * detourShare;
      around.passing[band] *= kept;
    }
    return this;
  }
}
