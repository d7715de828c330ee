import { expect } from '@open-wc/testing';
import { PortalSearch } from '../../../../engine/acoustics/openings/portal-search.ts';
import { RoomGraph } from '../../../../engine/acoustics/openings/room-graph.ts';
import { PortalSimulator } from '../../../../engine/acoustics/openings/portal-simulator.ts';
import { quatFromAngles } from '../../../../engine/core/quat.ts';
import { distance } from '../../../../engine/core/vec3.ts';
import { WorldNode } from '../../../../engine/world/node.ts';
import { dice } from '../../../support/random.js';

const roomAt = (position, size, rotation = [0, 0, 0, 1]) => ({
  node: Object.assign(new WorldNode(), { position, rotation }),
  size,
  preset: 'default',
});

const inside = (random, room) => room.toWorld(room.size.map((length) => random.between(-0.5, 0.5) * length));

/** Turned rooms, with shut, half-open and open doors on most portals, so that ties are common. */
function randomPlan(seed) {
  const random = dice(seed);
  const turned = () => quatFromAngles([0, random.between(0, 180), 0]);
  const place = () => [random.between(0, 16), random.between(0, 1), random.between(0, 16)];
  const graph = new RoomGraph(Array.from({ length: 9 }, () => roomAt(place(), random.vector(3, 8), turned())));
  const doors = graph.portals.map(({ smaller, larger }) => ({
    node: new WorldNode(),
    rooms: [larger.room, smaller.room],
    transmission: [0.3, random.pick([0.15, 0.15, 0.5, 0]), 0.04],
    openness: random.pick([0, 0, 0.5, 1]),
  }));
  expect(graph.hang(doors.filter(() => random.next() < 0.8))).to.be.empty;
  return { random, graph };
}

/** Every chain that enters no room twice. */
function* allChains(graph, room, goal, seen = [room], chain = []) {
  if (room === goal) return yield chain;
  for (const portal of graph.portals) {
    const next = portal.smaller === room ? portal.larger : portal.larger === room ? portal.smaller : null;
    if (next && !seen.includes(next)) yield* allChains(graph, next, goal, [...seen, next], [...chain, portal]);
  }
}

function measure(chain, from, to) {
  const points = [from, ...chain.map(({ middle }) => middle), to];
  return {
    product: chain.reduce((product, portal) => product * portal.transmission(1), 1),
    length: points.slice(1).reduce((sum, point, i) => sum + distance(points[i], point), 0),
  };
}

describe('RoomGraph', () => {
  it('has a portal wherever two rooms share air, at any rotation, and none where a gap parts them', () => {
    const random = dice(1);
    for (let i = 0; i < 150; i++) {
      const graph = new RoomGraph(
        [0, 1].map(() => roomAt(random.vector(0, 5), random.vector(1, 5), random.rotation())),
      );
      const [small, large] = graph.rooms;
      const shared = Array.from({ length: 400 }, () => inside(random, small)).filter((at) => large.contains(at, -0.01));
      if (shared.length) expect(graph.portals, `pair ${i}`).to.have.length(1);
      for (const point of shared) expect(graph.portals[0].distanceTo(point)).to.be.below(1e-9);
      for (const point of shared) expect(graph.roomAt(point)).to.equal(small);
      // The portal's middle is that of a box around the shared air, so it is near both rooms.
      for (const { middle } of graph.portals) expect(large.contains(middle, 1)).to.equal(true);
    }
  });

  it('tells rooms that share a face from those that share an edge, or are a wall apart', () => {
    const beside = (position) => new RoomGraph([roomAt([0, 0, 0], [4, 3, 4]), roomAt(position, [4, 3, 4])]);
    const counts = ({ portals, contacts }) => [portals.length, contacts.length];
    const graphs = [3.99, 4, 4.2].map((x) => beside([x, 0, 1])).concat(beside([4, 0, 4]));
    expect(graphs.flatMap(counts)).to.deep.equal([1, 0, 0, 1, 0, 0, 0, 0]);
  });
});

describe('the chain between two rooms', () => {
  it('is the one that a search of all chains finds', () => {
    let joined = 0;
    for (let seed = 1; seed <= 40; seed++) {
      const { random, graph } = randomPlan(seed);
      const ear = inside(random, random.pick(graph.rooms));
      const search = new PortalSearch(graph, ear);
      for (const source of graph.rooms.map((room) => inside(random, room))) {
        const room = graph.roomAt(source);
        if (room === search.room) continue;
        const chain = [];
        for (let step = search.chainTo(room, source); step; step = step.previous) chain.unshift(step.portal);
        const all = [...allChains(graph, search.room, room)].map((each) => measure(each, ear, source));
        expect(chain.length > 0, `seed ${seed}`).to.equal(all.length > 0);
        if (!all.length) continue;
        const found = measure(chain, ear, source);
        const most = Math.max(...all.map(({ product }) => product));
        const shortest = Math.min(...all.flatMap(({ product, length }) => (product > most * (1 - 1e-7) ? length : [])));
        expect(found.product, `seed ${seed}`).to.be.closeTo(most, 1e-7 * most);
        if (most) expect(found.length, `seed ${seed}`).to.be.closeTo(shortest, 1e-9);
        joined++;
      }
    }
    expect(joined).to.be.above(100);
  });

  it('lets as much through one way as the other, and is no shorter than the straight line', () => {
    for (let seed = 1; seed <= 40; seed++) {
      const { random, graph } = randomPlan(seed);
      const rooms = { graph, revision: 0, minTransmission: 0.001, apertureOf: ({ box }) => box };
      const [a, b] = [0, 1].map(() => inside(random, random.pick(graph.rooms)));
      const [there, back] = [new PortalSimulator().solve(rooms, a, b), new PortalSimulator().solve(rooms, b, a)];
      expect(there === null).to.equal(back === null);
      if (!there) continue;
      there.transmission.forEach((share, band) => expect(share).to.be.closeTo(back.transmission[band], 1e-12));
      expect(distance(a, there.first) + there.span + distance(there.last, b)).to.be.at.least(distance(a, b) - 1e-9);
      expect([there.deviation, there.spill, there.airFactor, ...there.apparentSource].every(Number.isFinite)).to.equal(
        true,
      );
    }
  });
});
