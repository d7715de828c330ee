import { expect } from '@open-wc/testing';
import { InstanceSlots } from '../../../../../../engine/graphics/webgpu/gi/sdf/instance-slots.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { dice } from '../../../../../support/random.js';
import { box, place } from '../../../../rays/geometry.js';

describe('the slots of the fields’ instances', () => {
  it('go to the largest bodies when there are too many, in whatever order they come and go', () => {
    const roll = dice(2);
    const [world, held, sizes] = [new World(), new Map(), new Map()];
    const store = { set: (slot, body) => held.set(slot, body), delete: (slot) => held.delete(slot) };
    const slots = new InstanceSlots(world, [store], 8);
    const sorted = (bodies) => [...bodies].map((body) => sizes.get(body)).sort((a, b) => b - a);
    for (let round = 0; round < 200; round++) {
      for (let edit = roll.integer(5); edit >= 0; edit--) {
        if (sizes.size && roll.next() < 0.48) {
          const body = roll.pick([...sizes.keys()]);
          body.node.parent = null;
          sizes.delete(body);
        } else {
          const size = 1 + roll.integer(30);
          sizes.set(place(world, box(size, size, size)), size);
        }
      }
      // A slot that one frame frees is given out in the next.
      for (let frame = 0; frame < 2; frame++) slots.update({}, false);
      expect(sorted(held.values())).to.eql(sorted(sizes.keys()).slice(0, 8));
      expect(slots.overflows).to.equal(sizes.size > 8);
    }
  });
});
