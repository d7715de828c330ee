import { expect } from '@open-wc/testing';
import { MirrorFeed } from '../../../../engine/acoustics/mirror/feed.ts';
import { Mirror } from '../../../../engine/acoustics/mirror/mirror.ts';
import { VirtualWalls } from '../../../../engine/acoustics/bake/virtual-walls/virtual-walls.ts';
import { RoomVolume } from '../../../../engine/acoustics/openings/room-volume.ts';
import { quatFromAngles } from '../../../../engine/core/quat.ts';
import { createRayHit, RayScene } from '../../../../engine/rays/ray-scene.ts';
import { WorldNode } from '../../../../engine/world/node.ts';
import { dice } from '../../../support/random.js';

describe('the virtual walls of rooms that overlap', () => {
  it('stop a ray just where it leaves them all, and face it', () => {
    const roll = dice(1);
    const triple = (from, to) => [0, 1, 2].map(() => roll.between(from, to));
    for (let round = 0; round < 30; round++) {
      // Every other level shares its floors and ceilings.
      const level = round % 2;
      const rooms = [0, 1, 2, 3].map(() => {
        const [size, position, angles] = [triple(3, 7), triple(-3, 3), triple(-180, 180)];
        const node = Object.assign(new WorldNode(), {
          position: level ? position.with(1, 0) : position,
          rotation: quatFromAngles(level ? [0, angles[1], 0] : angles),
          scale: [roll.pick([1, -1]), 1, 1],
        });
        return new RoomVolume({ node, size: level ? size.with(1, 3) : size, preset: 'cave' });
      });
      const records = rooms.flatMap((room, i) => {
        const walls = new VirtualWalls();
        walls.update(room, rooms.toSpliced(i, 1), [0, 0, 0]);
        return walls.records;
      });
      const mirror = new Mirror();
      mirror.apply(new MirrorFeed().update(records.map((record) => [record.id, record])));
      const [rays, hit] = [new RayScene(mirror.world), createRayHit()];
      let strays = 0;
      for (let ray = 0; ray < 200; ray++) {
        const [origin, direction] = [roll.pick(rooms).toWorld(triple(-1, 1)), triple(-1, 1)];
        expect(rays.closestHit(origin, direction, Infinity, { flag: null, ignore: [] }, hit)).to.equal(true);
        const inside = (distance) =>
          rooms.some((room) =>
            room.contains(
              origin.map((value, axis) => value + distance * direction[axis]),
              0,
            ),
          );
        const beyond = hit.point.map((value, axis) => value - 0.002 * hit.normal[axis]);
        const stayedIn = [0.2, 0.4, 0.6, 0.8, 1].every((share) => inside(share * hit.distance));
        if (!hit.front || !stayedIn || rooms.some((room) => room.contains(beyond, 0))) strays++;
      }
      // The joints are a millimetre deep.
      expect(strays, `round ${round}`).to.be.at.most(2);
      rays.dispose();
    }
  });
});
