import type { Room } from '../../../acoustics/openings/floor-plan.ts';
import { tailGainOf, type PortalPath } from '../../../acoustics/openings/portal-path.ts';
import { MAX_REVERBS } from '../../mixer/commands.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { Ringing } from './ringing.ts';

/** One reverb is the listener's own. */
const MOST_ROOMS = MAX_REVERBS - 1;
/** A room must be this much louder (6 dB) to take another's reverb, so that near equals do not trade it to and fro. */
const INCUMBENT_BONUS = 2;
/** In metres: how far a room's loudest sound may move before the room is looked at again from there. */
const STRIDE = 1;

/** A sound that is heard from another room. */
export interface FarSound {
  readonly portalPath: PortalPath | null;
  readonly position: Vec3Like;
  /** Its amplitude at 1 m. */
  readonly loudness: number;
}

export interface FarRoomsHost {
  reverberationAt(point: Vec3Like): Reverberation | null;
  /** The amplitude at the ear of what rings at a point. */
  tailGainFrom(point: Vec3Like): number;
}

interface FarRoom {
  readonly ringing: Ringing;
  /** Where its loudest sound is, or last was. */
  readonly point: Vec3;
  reverberation: Reverberation | null | undefined;
}

const colour: Bands = [0, 0, 0];

/** The tails of other rooms, which come through their portals. The loudest rooms each get a reverb. */
export class FarRooms {
  private readonly rooms = new Map<Room, FarRoom>();

  constructor(private readonly host: FarRoomsHost) {}

  get due(): number {
    let due = Infinity;
    for (const { ringing } of this.rooms.values()) due = Math.min(due, ringing.due);
    return due;
  }

  /** How they ring may have changed. */
  forget(): void {
    for (const room of this.rooms.values()) room.reverberation = undefined;
  }

  /** Returns whether the sends must be written again. */
  update(link: MixerLink, sounds: Iterable<FarSound>, wet: number, seed: number): boolean {
    const { rooms, host } = this;
    const loudest = this.loudestByRoom(wet ? sounds : []);
    const unfed = [...rooms.keys()].filter((room) => !loudest.has(room));
    let changed = false;
    for (const room of unfed.slice(0, Math.max(unfed.length + loudest.size - MOST_ROOMS, 0))) changed = this.drop(room);
    for (const [room, { position }] of loudest) {
      const far = rooms.get(room);
      if (far && vec3.distance(far.point, position) <= STRIDE) continue;
      rooms.set(room, {
        ringing: far?.ringing ?? new Ringing(),
        point: vec3.clone(position),
        reverberation: undefined,
      });
    }
    for (const [room, far] of rooms) {
      const portalPath = loudest.get(room)?.portalPath;
      if (far.reverberation === undefined) far.reverberation = host.reverberationAt(far.point);
      // The chain scales the output and not the sends, so a door that shuts also shuts in the tail.
      const gain = wet * (portalPath ? tailGainOf(portalPath) : host.tailGainFrom(far.point));
      changed = far.ringing.update(link, far.reverberation, gain, seed, Boolean(portalPath)) || changed;
      if (!portalPath && far.ringing.due === Infinity) this.drop(room);
    }
    return changed;
  }

  /** Adds a sound to its own room's reverb. Returns whether anything was added. */
  feed(sends: Float64Array, { room, transmission }: PortalPath, power: number): boolean {
    for (let band = 0; band < 3; band++) colour[band] = Math.sqrt(transmission[band] / transmission[1]) || 0;
    return this.rooms.get(room.room)?.ringing.feed(sends, colour, transmission[1] && power, 0) ?? false;
  }

  dispose(): void {
    for (const room of this.rooms.keys()) this.drop(room);
  }

  private drop(room: Room): boolean {
    this.rooms.get(room)?.ringing.release();
    return this.rooms.delete(room);
  }

  private loudestByRoom(sounds: Iterable<FarSound>): Map<Room, FarSound> {
    const ranked: { room: Room; sound: FarSound; level: number }[] = [];
    for (const sound of sounds) {
      const { portalPath, loudness } = sound;
      if (!portalPath || portalPath.room.preset.absorption[1] === 1) continue;
      const { room } = portalPath.room;
      ranked.push({
        room,
        sound,
        level: loudness * tailGainOf(portalPath) * (this.rooms.has(room) ? INCUMBENT_BONUS : 1),
      });
    }
    const loudest = new Map<Room, FarSound>();
    for (const { room, sound } of ranked.sort((a, b) => b.level - a.level)) {
      if (loudest.size < MOST_ROOMS && !loudest.has(room)) loudest.set(room, sound);
    }
    return loudest;
  }
}
