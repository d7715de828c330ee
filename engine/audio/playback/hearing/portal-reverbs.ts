import type { Room } from '../../../acoustics/openings/floor-plan.ts';
import { tailGainOf, type PortalPath } from '../../../acoustics/openings/portal-path.ts';
import { MAX_REVERBS } from '../../mixer/commands.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { Bands } from '../../../core/bands.ts';
import type { Reverberation } from '../../../core/reverberation.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import { HeldReverb, type SendList } from './held-reverb.ts';

/** One reverb is kept for the space that the listener is in. */
const MAX_ROOMS = MAX_REVERBS - 1;
/** A room must be this much louder (6 dB) to take another's reverb, so that near equals do not trade it to and fro. */
const INCUMBENT_BONUS = 2;
/** A room's loudest sound may move this many metres before its reverberation is looked up again. */
const LOOKUP_DISTANCE = 1;

/** A sound that is heard from another room. */
export interface PortalSound {
  readonly portalPath: PortalPath | null;
  readonly position: Vec3Like;
  /** Its amplitude at 1 m. */
  readonly loudness: number;
}

export interface PortalReverbsHost {
  reverberationAt(point: Vec3Like): Reverberation | null;
  /** The amplitude at the listener of the reverberation at a point. */
  tailGainFrom(point: Vec3Like): number;
}

interface RoomReverb {
  readonly reverb: HeldReverb;
  /** Where its loudest sound is, or last was. */
  readonly point: Vec3;
  reverberation: Reverberation | null | undefined;
}

const colour: Bands = [0, 0, 0];

/** The tails of other rooms, which come through their portals. The loudest rooms each get a reverb. */
export class PortalReverbs {
  private readonly rooms = new Map<Room, RoomReverb>();

  constructor(private readonly host: PortalReverbsHost) {}

  get due(): number {
    let due = Infinity;
    for (const { reverb } of this.rooms.values()) due = Math.min(due, reverb.due);
    return due;
  }

  /** The rooms' reverberation may have changed. */
  invalidate(): void {
    for (const room of this.rooms.values()) room.reverberation = undefined;
  }

  /** Returns whether the sends must be written again. */
  update(link: MixerLink, sounds: Iterable<PortalSound>, wet: number, seed: number): boolean {
    const { rooms, host } = this;
    const loudest = this.loudestByRoom(wet ? sounds : []);
    const unfed = [...rooms.keys()].filter((room) => !loudest.has(room));
    let changed = false;
    for (const room of unfed.slice(0, Math.max(unfed.length + loudest.size - MAX_ROOMS, 0))) changed = this.drop(room);
    for (const [room, { position }] of loudest) {
      const held = rooms.get(room);
      if (held && vec3.distance(held.point, position) <= LOOKUP_DISTANCE) continue;
      rooms.set(room, {
        reverb: held?.reverb ?? new HeldReverb(),
        point: vec3.clone(position),
        reverberation: undefined,
      });
    }
    for (const [room, held] of rooms) {
      const portalPath = loudest.get(room)?.portalPath;
      if (held.reverberation === undefined) held.reverberation = host.reverberationAt(held.point);
      // The chain of portals scales the output and not the sends, so a door that shuts also shuts in the tail.
      const gain = wet * (portalPath ? tailGainOf(portalPath) : host.tailGainFrom(held.point));
      changed = held.reverb.update(link, held.reverberation, gain, seed, Boolean(portalPath)) || changed;
      if (!portalPath && held.reverb.due === Infinity) this.drop(room);
    }
    return changed;
  }

  /** Adds a sound's send to the reverb of its own room, coloured by the doors that the tail comes through. */
  addSend(sends: SendList, { room, transmission }: PortalPath, power: number): void {
    for (let band = 0; band < 3; band++) colour[band] = Math.sqrt(transmission[band] / transmission[1]) || 0;
    this.rooms.get(room.room)?.reverb.addSend(sends, colour, transmission[1] && power, 0);
  }

  dispose(): void {
    for (const room of this.rooms.keys()) this.drop(room);
  }

  private drop(room: Room): boolean {
    this.rooms.get(room)?.reverb.release();
    return this.rooms.delete(room);
  }

  private loudestByRoom(sounds: Iterable<PortalSound>): Map<Room, PortalSound> {
    const ranked: { room: Room; sound: PortalSound; level: number }[] = [];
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
    const loudest = new Map<Room, PortalSound>();
    for (const { room, sound } of ranked.sort((a, b) => b.level - a.level)) {
      if (loudest.size < MAX_ROOMS && !loudest.has(room)) loudest.set(room, sound);
    }
    return loudest;
  }
}
