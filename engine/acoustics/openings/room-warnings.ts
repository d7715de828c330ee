import { DOOR_REACH, type LiveRooms } from './room-graph.ts';
import type { Door, Room } from './floor-plan.ts';
import { clampToBox } from '../../core/box-queries.ts';
import { identityOf } from '../../core/identity.ts';
import * as vec3 from '../../core/vec3.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import type { Scene } from '../../scene/scene.ts';

const written = (point: Vec3Like): string => `"${Array.from(point, (value) => Number(value.toFixed(1))).join(' ')}"`;

function strayProblem(door: Door): string {
  const place = `at ${written(door.middle() ?? door.node.worldPosition())} has no portal`;
  if (!door.rooms) return `${place}; expected two rooms to overlap within ${DOOR_REACH} m of it.`;
  return `${place}: the rooms of its "between" ${door.rooms.includes(null) ? 'are not both there' : 'do not overlap'}.`;
}

/** Warns the author of what is probably wrong with a scene's rooms, once for each mistake. */
export class RoomWarnings {
  private told = new Set<string>();
  private queued = false;
  private watchesAir = false;
  private stops: (() => void)[] | null;

  constructor(
    private readonly scene: Scene,
    private readonly rooms: LiveRooms,
  ) {
    this.stops = [rooms.changed.listen(() => void this.review()), rooms.changed.listen(() => this.watchAir())];
    this.watchAir();
  }

  dispose(): void {
    for (const stop of this.stops ?? []) stop();
    this.stops = null;
  }

  private watchAir(): void {
    if (this.watchesAir) return;
    this.watchesAir = true;
    const watching = import('./coverage/uncovered-air.ts').then(({ watchUncoveredAir }) => {
      this.stops?.push(watchUncoveredAir(this.scene, this.rooms, (position) => this.warnOfAir(position)));
    });
    // It only gives warnings, so the scene does without it until its rooms next change.
    this.scene.loading.track(watching).catch(() => (this.watchesAir = false));
  }

  private async review(): Promise<void> {
    if (this.queued) return;
    this.queued = true;
    const { loading } = this.scene;
    await loading.started;
    // The parser may not have reached the other rooms yet, nor a door's model have arrived.
    if (document.readyState === 'loading')
      await new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));
    await loading.idle(false);
    this.queued = false;
    if (!this.stops) return;

    const before = this.told;
    this.told = new Set();
    const tell = (subjects: readonly (Room | Door)[], problem: string): void => {
      const key = subjects.map(identityOf).sort().join();
      this.told.add(key);
      if (!before.has(key)) subjects[0].warn(problem);
    };
    const { graph, strayDoors } = this.rooms;
    for (const { rooms, point } of graph.contacts) {
      const problem = `touches another room at ${written(point)} without overlapping it, so no portal joins them`;
      tell([rooms[0].room, rooms[1].room], `${problem}; expected an overlap for an opening, or a gap for a wall.`);
    }
    for (const door of graph.rooms.length ? strayDoors : []) tell([door], strayProblem(door));
  }

  /** Uncovered air has no tag of its own, so the warning goes to the nearest room. */
  private warnOfAir(position: Vec3Like): void {
    const { rooms } = this.rooms.graph;
    const gaps = rooms.map(({ bounds }) => vec3.distance(position, clampToBox([0, 0, 0], position, bounds)));
    const nearest = rooms[gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b), Infinity))];
    nearest?.room.warn(
      `is the nearest to enclosed air at ${written(position)} that no room covers; expected a room there.`,
    );
  }
}
