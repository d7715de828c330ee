import { expect } from '@open-wc/testing';
import { disturbance } from '../../../../engine/acoustics/reflections/influence.ts';
import { EnergyTracer } from '../../../../engine/acoustics/reflections/tracer.ts';
import { recordOf } from '../../../../engine/acoustics/mirror/record.ts';
import { World } from '../../../../engine/world/world.ts';
import { dice } from '../../../support/random.js';
import { box, boxTriangles, meshOf, place } from '../../rays/geometry.js';
import { NO_AIR, level, roomAndHall, roomWorld, shoebox, slab, surface } from './rooms.js';

const added = (body) => [null, recordOf(body)];

function edited(body, edit) {
  const before = recordOf(body);
  edit(body);
  return [before, recordOf(body)];
}

const removed = (body) => [edited(body, () => body.dispose())[0], null];
const moved = (body, by) =>
  edited(body, ({ node }) => (node.position = node.position.map((value, i) => value + by[i])));

/** Measures the probes, makes the changes, and says which probes are disturbed. */
function disturb(world, probes, change, settings = NO_AIR) {
  const tracer = new EnergyTracer(world);
  const before = probes.map((probe) => tracer.measure(probe, settings));
  const changes = change();
  const flagged = probes.map(
    (probe, i) => changes.reduce((sum, pair) => sum + disturbance(tracer.rays, probe, before[i], ...pair), 0) >= 1,
  );
  return { flagged, before, tracer };
}

const isDisturbed = (world, probe, change) => disturb(world, [probe], change).flagged[0];

describe('disturbance', function () {
  this.timeout(30_000);

  it('finds under a third of ten rooms disturbed by a wall that moves', () => {
    for (const [seed, columns, alpha] of [
      [1, 5, 0.2],
      [2, 10, 0.2],
      [3, 5, 0.04],
    ]) {
      const roll = dice(seed);
      const { world, inner, probes } = level(roll, columns, 10 / columns, surface(alpha, 0.3));
      const move = () => roll.pick(inner).map((piece) => moved(piece, [0.35, 0, 0.35]));
      const { flagged } = disturb(world, probes, move, { ...NO_AIR, rays: 96 });
      expect(flagged.filter(Boolean).length, `level ${seed}`).to.be.within(1, probes.length / 3);
    }
  });

  const EDITS = {
    'an inner wall is removed': (roll, { inner }) => roll.pick(inner).map(removed),
    'an outer wall is removed': (roll, { outer }) => [removed(roll.pick(outer))],
    'a wall is carpeted': (roll, { outer }) => [edited(roll.pick(outer), (wall) => (wall.acoustics = surface(0.7)))],
  };
  Object.entries(EDITS).forEach(([name, edit], seed) => {
    it(`catches the probes that change when ${name}`, () => {
      const roll = dice(seed);
      const scene = level(roll, 3, 2, surface(0.25, 0.6));
      const settings = { ...NO_AIR, rays: 1000 };
      const { flagged, before, tracer } = disturb(scene.world, scene.probes, () => edit(roll, scene), settings);
      const changes = scene.probes.map((probe, i) => {
        const now = tracer.measure(probe, settings).reverberation;
        return Math.max(...['rt60', 'level'].map((key) => Math.abs(now[key][1] / before[i].reverberation[key][1] - 1)));
      });
      expect(Math.max(...changes)).to.be.above(0.1);
      // The limit is 5%, and the rest is the noise of two measurements.
      changes.forEach((change, i) => flagged[i] || expect(change, `probe ${i}`).to.be.below(0.08));
      expect(flagged).to.include(false);
    });
  });

  it('catches a ceiling or a room put around a probe in the open', () => {
    const world = new World();
    slab(world, [-50, -1, -50], [50, 0, 50]);
    expect(isDisturbed(world, [0, 1.5, 0], () => [added(slab(world, [-4, 3, -4], [4, 3.2, 4]))])).to.equal(true);
    const shell = meshOf(boxTriangles([20, 0, 20], [30, 4, 30]));
    const { flagged } = disturb(
      world,
      [
        [25, 1.5, 25],
        [-30, 1.5, -30],
      ],
      () => [added(place(world, shell))],
    );
    expect(flagged).to.eql([true, false]);
  });

  it('catches a door that is taken from, or put in, the way to a live hall', () => {
    for (const probe of [
      [-3, 1.4, 2],
      [-1, 2, 0.6],
    ]) {
      const world = roomAndHall(0.3, 0.03);
      const hang = () => slab(world, [-0.12, 0, 1.5], [-0.08, 2, 2.4], surface(0.3));
      const door = hang();
      expect(isDisturbed(world, probe, () => [removed(door)])).to.equal(true);
      expect(isDisturbed(world, probe, () => [added(hang())])).to.equal(true);
    }
  });

  it('catches an edit to a mesh that is the whole level, and to a slanted wall', () => {
    const world = new World();
    const shell = place(world, meshOf(boxTriangles([0, 0, 0], [8, 3, 8])));
    const widen = () => [edited(shell, () => (shell.geometry = meshOf(boxTriangles([0, 0, 0], [12, 3, 8]))))];
    expect(isDisturbed(world, [2, 1.5, 2], widen)).to.equal(true);
    const divide = () => [added(place(world, box(12, 3, 0.1), { position: [4, 1.5, 4], angles: [0, 45, 0] }))];
    expect(isDisturbed(world, [2, 1.5, 2], divide)).to.equal(true);
  });

  it('ignores a small prop, what is behind a wall, and an edit that changes nothing', () => {
    const world = roomWorld(shoebox(10, 3, 8, 0.1));
    const [floor] = world.bodies;
    for (const change of [
      () => [added(slab(world, [8, 0, 6], [8.3, 0.3, 6.3]))],
      () => [added(slab(world, [11, 0, 0], [14, 3, 8]))],
      () => [edited(floor, () => {})],
    ]) {
      expect(isDisturbed(world, [2, 1.5, 2], change)).to.equal(false);
    }
  });
});
