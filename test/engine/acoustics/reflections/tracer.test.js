import { expect } from '@open-wc/testing';
import { airAbsorption } from '../../../../engine/acoustics/direct/air.ts';
import { EnergyTracer, MAX_RAYS } from '../../../../engine/acoustics/reflections/tracer.ts';
import { World } from '../../../../engine/world/world.ts';
import { dice } from '../../../support/random.js';
import { boxTriangles, meshOf, place } from '../../rays/geometry.js';
import { NO_AIR, level, roomAndHall, roomWorld, shoebox, slab, surface } from './rooms.js';
import { slowDecay } from './slow-decay.js';

const rooms = await (await fetch(new URL('../../../fixtures/rooms/rooms.json', import.meta.url))).json();
const roomNamed = (name) => rooms.find((room) => room.name === name);
const INSIDE = [1.5, 1.5, 2];

const measure = (world, point, settings) => new EnergyTracer(world).measure(point, { ...NO_AIR, ...settings });
const ring = (...args) => measure(...args).reverberation;
const decibels = (ratio) => 10 * Math.log10(ratio);
const expectWithin = (actual, expected, share, label) => expect(actual / expected, label).to.be.closeTo(1, share);

describe('EnergyTracer', function () {
  this.timeout(20_000);

  for (const room of rooms) {
    it(`gives the reference decay of the ${room.name}`, () => {
      const world = roomWorld(room);
      expectWithin(ring(world, room.point).rt60[1], room.t30, 0.05);
      expectWithin(ring(world, [0.6, 0.4, 0.7]).rt60[1], room.t30, 0.05, 'in a corner');
    });
  }

  for (const room of ['cube', 'flat room'].map(roomNamed)) {
    it(`gives the level of a diffuse field at any height in the ${room.name}`, () => {
      const [[width, depth], alpha] = [room.plan[2], room.absorption.walls];
      const area = 2 * (width * depth + (width + depth) * room.height);
      const errors = [0.3, 1.5, 2.5].map((y) => {
        const { level } = ring(roomWorld(room), room.point.with(1, y));
        return decibels((level[1] * area * alpha) / (16 * Math.PI * (1 - alpha)));
      });
      for (const error of errors) expect(error).to.be.closeTo(0, 1);
      expect(Math.max(...errors) - Math.min(...errors)).to.be.below(1);
    });
  }

  it('gives the same 100 km from the origin', () => {
    for (const room of rooms) {
      const offset = [1e5, -3e4, 7e4];
      const moved = room.point.map((value, axis) => value + offset[axis]);
      const { rt60 } = ring(roomWorld(room, { offset }), moved);
      expectWithin(rt60[1], ring(roomWorld(room), room.point).rt60[1], 0.02, room.name);
    }
  });

  it('agrees with a slow tracer in random rooms, with air and any scattering', () => {
    const roll = dice(5);
    const air = airAbsorption({ temperature: 20, humidity: 50 });
    for (let i = 0; i < 5; i++) {
      const size = [roll.between(3, 16), roll.between(2.5, 6), roll.between(3, 12)];
      const [walls, floor, ceiling] = roll.vector(0.06, 0.35);
      const room = { ...shoebox(...size), absorption: { walls, floor, ceiling } };
      const world = roomWorld(room, { scattering: roll.between(0.15, 1) });
      const point = size.map((length) => roll.between(0.3, length - 0.3));
      const slow = slowDecay(world, point, [[0, 0, 0], size], { air: air[1] });
      const { rt60, level } = ring(world, point, { air });
      expectWithin(rt60[1], slow.rt60, 0.06, `room ${i}`);
      expect(decibels(level[1] / slow.level), `room ${i}`).to.be.closeTo(0, 1);
    }
  });

  it('rings far longer than Sabine says in a smooth long hall', () => {
    const room = roomNamed('long hall');
    const world = roomWorld(room, { scattering: 0.1 });
    const slow = slowDecay(
      world,
      room.point,
      [
        [0, 0, 0],
        [51, 5, 6],
      ],
      { count: 3000 },
    );
    expect(slow.rt60).to.be.above(room.sabine * 1.5);
    expectWithin(ring(world, room.point).rt60[1], slow.rt60, 0.2);
  });

  it('tells a room from the hall that it opens on', () => {
    for (const [roomAlpha, hallAlpha] of [
      [0.3, 0.15],
      [0.03, 0.4],
    ]) {
      const world = roomAndHall(roomAlpha, hallAlpha);
      const slow = slowDecay(
        world,
        [-3, 1.4, 2],
        [
          [-4.1, 0, 0],
          [-0.2, 2.7, 4],
        ],
        { count: 4000 },
      );
      const { rt60, level } = ring(world, [-3, 1.4, 2]);
      expectWithin(rt60[1], slow.rt60, 0.15, `absorption ${roomAlpha}`);
      expect(decibels(level[1] / slow.level)).to.be.closeTo(0, 1.5);
    }
  });

  it('decays by band, with the materials of a mesh by part, from either side, as they change', () => {
    const world = new World();
    const faces = boxTriangles([0, 0, 0], [5, 5, 5]);
    const body = place(world, meshOf(faces.slice(0, 6), faces.slice(6)));
    const tracer = new EnergyTracer(world);
    body.acoustics = surface([0.1, 0.05, 1]);
    const { rt60, level } = tracer.measure(INSIDE, NO_AIR).reverberation;
    expectWithin(rt60[0], roomNamed('cube').t30, 0.03);
    expectWithin(rt60[1], roomNamed('hard cube').t30, 0.03);
    expect([rt60[2], level[2]]).to.eql([0, 0]);

    body.partAcoustics = [surface(0.05), surface(0.15)];
    expectWithin(tracer.measure(INSIDE, NO_AIR).reverberation.rt60[2], roomNamed('cube').t30, 0.04);
  });

  it('adds the decay of the air to that of the walls', () => {
    const air = [0, 0.01, 0.05];
    const { rt60 } = ring(roomWorld(roomNamed('hard cube')), INSIDE, { air });
    for (const band of [1, 2]) expectWithin(1 / rt60[band], 1 / rt60[0] + (air[band] * 343) / Math.log(1e6), 0.02);
  });

  it('finds nothing in the open, nor where all is absorbed', () => {
    const world = new World();
    expect(ring(world, INSIDE)).to.equal(null);
    place(world, { kind: 'plane', size: [1000, 1000] });
    expect(ring(world, INSIDE)).to.equal(null);
    slab(world, [3, 0, -5], [3.2, 3, 5], surface(0.03));
    slab(world, [-3, 0, 1], [-1, 2, 3], surface(0.03));
    expect(ring(world, INSIDE)).to.equal(null);
    expect(ring(roomWorld(shoebox(5, 5, 5, 1)), INSIDE)).to.equal(null);
  });

  it('ends where nothing is absorbed, even in a crack', () => {
    for (const size of [5, 0.01]) {
      const { reverberation, rays } = measure(roomWorld(shoebox(size, size, size, 0)), Array(3).fill(size / 2));
      expect(reverberation.rt60[1]).to.be.within(30, 60);
      expect(reverberation.level[1]).to.be.finite.and.above(100);
      expect(rays).to.be.below(5e6);
    }
  });

  it('keeps silent until the first reflection, and then joins the tail', () => {
    // The nearest wall is 6 m away, which is 35 ms there and back.
    const { early } = ring(roomWorld(shoebox(12, 12, 12, 0.1)), [6, 6, 6]);
    expect(early.slice(0, 3)).to.eql([0, 0, 0]);
    for (const value of early.slice(3)) expect(value).to.be.within(0.2, 4);
    for (const value of ring(roomWorld(roomNamed('cube')), INSIDE).early.slice(3)) expect(value).to.be.closeTo(1, 0.25);
  });

  it('depends on the seed, and not on what was measured before', () => {
    const { world, probes } = level(dice(1), 2, 1, surface([0.1, 0.2, 0.3], 0.3));
    const tracer = new EnergyTracer(world);
    const first = tracer.measure(probes[0], NO_AIR);
    expect(tracer.measure(probes[0], { ...NO_AIR, seed: 2 }).reverberation).not.to.eql(first.reverberation);
    tracer.measure(probes[3], NO_AIR);
    expect(tracer.measure(probes[0], NO_AIR)).to.eql(first);
  });

  it('adds rays where the estimate is noisy, unless their number is given', () => {
    const [even, uneven] = ['soft cube', 'absorbing floor'].map((name) => roomWorld(roomNamed(name)));
    expect(measure(uneven, INSIDE).rays).to.be.above(1.5 * measure(even, INSIDE).rays);
    expectWithin(measure(even, INSIDE, { rays: 4000 }).rays, 4 * measure(even, INSIDE, { rays: 1000 }).rays, 0.1);
    expect(ring(even, INSIDE, { rays: 1 }).rt60[1]).to.be.within(0.2, 1);
    for (const rays of [0, 1.5, NaN, MAX_RAYS + 1])
      expect(() => measure(even, INSIDE, { rays })).to.throw(/^rays must/);
  });
});
