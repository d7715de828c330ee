import { expect } from '@open-wc/testing';
import { TimeSlices } from '../../../../engine/core/time-slices.ts';
import { countStates } from '../../../../engine/acoustics/bake/doors/variants.ts';
import { BAKE, LAYOUT, MEASUREMENTS, SETTINGS, VARIANTS } from '../../../../engine/acoustics/bake/saved/format.ts';
import schema from '../../../../engine/acoustics/bake/saved/bake.fbs?text';
import { fingerprintOf } from '../../../../engine/acoustics/bake/saved/fingerprint.ts';
import { readBake, writeBake } from '../../../../engine/acoustics/bake/saved/codec.ts';
import { recordOf } from '../../../../engine/acoustics/mirror/record.ts';
import { checksumOf } from '../../../../engine/saved/file.ts';
import { World } from '../../../../engine/world/world.ts';
import { resealed, rootOf, slotsInSchema } from '../../../support/bakes.js';
import { buildLevel, moved, room } from '../../../support/levels.js';
import { dice } from '../../../support/random.js';
import { boxTriangles, meshOf, place } from '../../rays/geometry.js';

/** Its probes form a ring. */
function randomBake(roll, count) {
  const list = (length, make) => Array.from({ length }, (_, i) => make(i));
  const amounts = (length) => list(length, () => roll.between(0.1, 0.9));
  const layout = {
    count,
    positions: Float64Array.from(amounts(3 * count)),
    spacings: Float32Array.from(amounts(count)),
    offsets: Uint32Array.from(list(count + 1, (i) => 2 * i)),
    targets: Uint32Array.from(list(count, (i) => [(i + 1) % count, (i + count - 1) % count]).flat()),
    weights: Float32Array.from(amounts(2 * count)),
  };
  const ringing = (i) => (i % 3 ? { rt60: amounts(3), level: amounts(3), early: amounts(8) } : null);
  const variantsOf = (doors) => ({
    keys: list(doors, () => 2 ** 52 + roll.integer(1e9)),
    states: list(countStates(doors), ringing),
  });
  const measured = list(count, (i) => ({
    reverberation: ringing(i),
    ...(i % 4 && { variants: variantsOf(i % 4) }),
    influence: Float32Array.from(amounts(2)),
  }));
  const written =
    count % 2 ? { spacing: 1.5, bounds: [0, 0, 0, 1, 2, 3], rays: 99 } : { spacing: null, bounds: null, rays: null };
  return {
    fingerprint: 2n ** 63n + BigInt(roll.integer(1e9)),
    settings: { ...written, air: amounts(3) },
    probes: { layout, measured, drift: Float32Array.from(amounts(count)) },
  };
}

/** All that the code which uses a bake takes on trust. */
function isUsable({ probes: { layout, measured, drift } }) {
  const { count, positions, spacings, offsets, targets, weights } = layout;
  const states = measured.flatMap(({ reverberation, variants }) => [reverberation, ...(variants?.states ?? [])]);
  const rings = states.flatMap((state) => Object.values(state ?? {}).flat());
  return (
    measured.every(({ variants }) => !variants || variants.states.length === countStates(variants.keys.length)) &&
    [positions.length / 3, spacings.length, offsets.length - 1, measured.length, drift.length].every(
      (n) => n === count,
    ) &&
    offsets.every((offset, row) => offset >= (offsets[row - 1] ?? 0) && offset <= targets.length) &&
    targets.length === weights.length &&
    targets.every((target) => target < count) &&
    positions.every(Number.isFinite) &&
    [...spacings, ...weights, ...drift, ...rings].every((value) => value >= 0 && value < Infinity)
  );
}

describe('a saved bake', () => {
  it('is read back as it was written', async () => {
    for (const count of [0, 1, 2, 7, 300]) {
      const bake = randomBake(dice(count), count);
      expect(await readBake(await writeBake(bake))).to.deep.equal(bake);
    }
  });

  it('has the standard CRC-32', async () => {
    // From Python's zlib.crc32(b'1234' + bytes(4) + b'9').
    expect(await checksumOf(new TextEncoder().encode('123456789'), 4, new TimeSlices())).to.equal(0x41cee643);
  });

  it('is refused as damaged after any flipped bit, and when cut anywhere', async () => {
    const bytes = await writeBake(randomBake(dice(1), 3));
    for (let at = 0; at < bytes.length; at++) {
      for (const bad of [bytes.with(at, bytes[at] ^ (1 << (at % 8))), bytes.slice(0, at)])
        expect(await readBake(bad).then(() => 'read', String), `at ${at}`).to.contain('damaged');
    }
  });

  it('is refused or usable after random damage with the checksum repaired', async () => {
    const roll = dice(2);
    const bytes = await writeBake(randomBake(roll, 3));
    const checksumAt = rootOf(bytes).find(BAKE.checksum, 4);
    const outcomes = new Set();
    for (let round = 0; round < 6000; round++) {
      const bad = bytes.slice(0, round % 10 ? undefined : checksumAt + 4 + roll.integer(bytes.length));
      const words = new Uint32Array(bad.buffer, 0, bad.length >> 2);
      for (let edits = 1 + roll.integer(3); edits--;) {
        if (roll.next() < 0.5) bad[roll.integer(bad.length)] = roll.integer(256);
        else
          words[roll.integer(words.length)] = roll.pick([
            0,
            1,
            -1,
            -4,
            2 ** 31,
            2 ** 29,
            0x7ff80000,
            roll.integer(bad.length),
          ]);
      }
      const outcome = await readBake(await resealed(bad, checksumAt)).then(
        isUsable,
        ({ message }) => /damaged|newer/.exec(message)?.[0] ?? message,
      );
      expect(outcome, `round ${round}`).to.be.oneOf([true, 'damaged', 'newer']);
      outcomes.add(outcome);
    }
    expect(outcomes.size).to.equal(3);
  });
});

describe('the schema of a saved bake', () => {
  it('has its fields in the slots that the reader and the writer use', () => {
    expect(slotsInSchema(schema)).to.deep.equal({
      Settings: SETTINGS,
      Layout: LAYOUT,
      Measurements: MEASUREMENTS,
      Variants: VARIANTS,
      Bake: BAKE,
    });
  });
});

describe('the fingerprint of geometry', () => {
  function recordsOf(boxes, corner = [1, 1, 1]) {
    const world = new World();
    buildLevel(world, boxes);
    place(world, meshOf(boxTriangles([0, 0, 0], corner), boxTriangles([-1, -1, -1], [2, 2, 2])));
    return [...world.bodies].map(recordOf);
  }

  it('ignores ids, order and last bits', async () => {
    const roll = dice(3);
    const jitter = (numbers) =>
      numbers.map((value) => value * (1 + roll.between(-4e-16, 4e-16)) + roll.between(-2e-16, 2e-16));
    for (let yaw = 0; yaw < 360; yaw += 7.5) {
      const boxes = moved(room([4, 2.5, 3]), [yaw, 0, 0.5], yaw);
      const other = recordsOf(boxes.toReversed()).map((record) => ({
        ...record,
        matrix: jitter(record.matrix),
        bounds: jitter(record.bounds),
      }));
      expect(await fingerprintOf(other)).to.equal(await fingerprintOf(recordsOf(boxes)));
    }
  });

  it('tells apart a small move, a doubled body and a moved vertex', async () => {
    const boxes = room([4, 2.5, 3]);
    const variants = [
      recordsOf(boxes),
      recordsOf(moved(boxes, [1e-4, 0, 0])),
      recordsOf([...boxes, boxes[0]]),
      recordsOf([...boxes, boxes[0], boxes[0]]),
      recordsOf(boxes, [1, 1.001, 1]),
    ];
    expect(new Set(await Promise.all(variants.map(fingerprintOf))).size).to.equal(variants.length);
  });
});
