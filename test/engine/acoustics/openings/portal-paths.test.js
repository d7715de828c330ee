import { expect } from '@open-wc/testing';
import { findChains, ratingOf } from '../../../../engine/acoustics/openings/portal-search.ts';
import { PortalSimulator } from '../../../../engine/acoustics/openings/portal-simulator.ts';
import { RoomVolume } from '../../../../engine/acoustics/openings/room-volume.ts';
import { pullTaut } from '../../../../engine/acoustics/openings/taut-path.ts';
import { lengthOf } from '../../../../engine/acoustics/polyline.ts';
import { PathSum } from '../../../../engine/acoustics/propagation.ts';
import { UNOCCLUDED } from '../../../../engine/acoustics/simulation/occlusion.ts';
import { SourcePaths } from '../../../../engine/acoustics/simulation/source-paths.ts';
import { clampToBox } from '../../../../engine/core/box-queries.ts';
import { addScaled, distance, mix } from '../../../../engine/core/vec3.ts';
import { dice } from '../../../support/random.js';
import { inside, randomPlan, roomAt } from './plans.js';

/** The product of the doors on every chain that enters no room twice. */
function* allProducts(plan, room, goal, seen = [room], product = 1) {
  if (room === goal) return yield product;
  for (const portal of plan.graph.portalsOf(room)) {
    const next = portal.beyond(room);
    const [{ rating }] = plan.openings.of(portal).openings;
    if (!seen.includes(next)) yield* allProducts(plan, next, goal, [...seen, next], product * rating[1]);
  }
}

const QUERY = {
  distanceModel: { rolloff: 'inverse', distanceMin: 0.1, distanceMax: Infinity },
  directivity: 0,
  facing: [0, 0, -1],
  air: [0, 0, 0],
  ignore: [],
};

/** The mid band in decibels from that of the open air. */
function levelOf(plan, source, ear, simulator = new PortalSimulator(), paths = new SourcePaths()) {
  const [query, sum] = [{ ...QUERY, source, ear }, new PathSum()];
  simulator.apply(plan, paths.set(UNOCCLUDED, query, 1), query, false);
  paths.sum(sum);
  return Math.max(20 * Math.log10(sum.gains[1] / paths.unobstructed[1]), -100);
}

describe('the chains between two rooms', () => {
  it('include the most open one that a search of all chains finds', () => {
    let joined = 0;
    for (let seed = 1; seed <= 40; seed++) {
      const plan = randomPlan(seed);
      const [to, ...others] = plan.graph.rooms.map((room) => ({ room, point: inside(plan.random, room) }));
      for (const from of others) {
        const [chain] = findChains(plan.openings, from, to, 1, true);
        const products = [...allProducts(plan, from.room, to.room)];
        expect(Boolean(chain), `seed ${seed}`).to.equal(products.length > 0);
        if (!chain) continue;
        expect(ratingOf(chain, 0)[1], `seed ${seed}`).to.be.closeTo(Math.max(...products), 1e-7);
        joined++;
      }
    }
    expect(joined).to.be.above(100);
  });

  it('never pass more than the open air, nor less as a door opens where all of them are heard', () => {
    let risen = 0;
    for (let seed = 1; seed <= 100; seed++) {
      const plan = randomPlan(seed);
      const ends = [0, 1].map(() => inside(plan.random, plan.random.pick(plan.graph.rooms)));
      const [from, to] = ends.map((point) => plan.graph.roomAt(point));
      const slack = [...allProducts(plan, from, to)].length < 4 ? 1e-6 : Infinity;
      let last = levelOf(plan, ...ends);
      for (const door of [...plan.doors, ...plan.doors]) {
        door.openness = Math.min(door.openness + 0.5, 1);
        plan.openings.followDoors();
        const level = levelOf(plan, ...ends);
        expect(level, `seed ${seed}`).to.be.within(last - slack, 1e-9);
        risen += slack < 1 && level > last + 1;
        last = level;
      }
    }
    expect(risen).to.be.above(10);
  });

  it('are kept as the ear walks, and stay near to what a fresh solve gives', () => {
    const errors = [];
    for (let seed = 1; seed <= 12; seed++) {
      const plan = randomPlan(seed);
      const [source, from, to] = [0, 1, 2].map(() => inside(plan.random, plan.random.pick(plan.graph.rooms)));
      const kept = [new PortalSimulator(), new SourcePaths()];
      for (let along = 0; along < distance(from, to); along += 0.025) {
        const ear = mix([0, 0, 0], from, to, along / distance(from, to));
        errors.push(Math.abs(levelOf(plan, source, ear, ...kept) - levelOf(plan, source, ear)));
      }
    }
    expect(errors.sort((a, b) => a - b)[Math.floor(0.97 * errors.length)]).to.be.below(1);
  });
});

describe('a taut path', () => {
  it('is as short as random nudges can make one through the same gates', () => {
    const random = dice(3);
    for (let i = 0; i < 30; i++) {
      const gates = [2, 2.2, 5, 8].map((x) => {
        const [y, z] = [random.between(-1, 1), random.between(-2, 2)];
        return { space: new RoomVolume(roomAt([0, 0, 0], [1, 1, 1])), box: [x, y, z, x, y + 2, z + 1] };
      });
      gates[1].box = gates[0].box.with(0, 2.2).with(3, 2.2);
      const [source, ear] = [0, 10].map((x) => [x, random.between(-2, 2), random.between(-4, 4)]);
      let slow = [source, ...gates.map(({ box }) => box.slice(0, 3)), ear];
      for (let reach = 1; reach > 1e-3; reach *= 0.997) {
        const [nudge, moved] = [random.vector(-1, 1), gates.map(() => random.next() < 0.5)];
        const trial = slow.map((point, j) =>
          moved[j - 1] ? clampToBox([], addScaled([], point, nudge, reach), gates[j - 1].box) : point,
        );
        if (lengthOf(trial) < lengthOf(slow)) slow = trial;
      }
      expect(lengthOf(pullTaut(source, gates, ear)), `path ${i}`).to.be.closeTo(lengthOf(slow), 0.02);
    }
  });
});
