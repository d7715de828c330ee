import { expect } from '@open-wc/testing';
import { TimeSlices } from '../../../../../engine/core/time-slices.ts';
import { createProbeSet, MAX_PROBES } from '../../../../../engine/graphics/probes/probe-set.ts';
import { LIGHT, PROBES, SETTINGS, STRIDES } from '../../../../../engine/graphics/probes/saved/format.ts';
import schema from '../../../../../engine/graphics/probes/saved/light.fbs?text';
import { pack, unpack } from '../../../../../engine/graphics/probes/saved/packing.ts';
import { readLight } from '../../../../../engine/graphics/probes/saved/read.ts';
import { writeLight } from '../../../../../engine/graphics/probes/saved/write.ts';
import { resealed, rootOf, slotsInSchema } from '../../../../support/bakes.js';
import { dice } from '../../../../support/random.js';

/** Its probes are in the order of a file, far from the origin. Those of a `plain` one pack well. */
function randomLight(roll, count, plain = false) {
  const probes = createProbeSet(0.25, count, count % 2 === 1, count % 3 === 0);
  const fill = (numbers, probe, valueAt) => {
    const length = numbers ? numbers.length / count : 0;
    for (let i = 0; i < length; i++) numbers[probe * length + i] = valueAt(i);
  };
  for (let probe = 0; probe < count; probe++) {
    probes.cascades[probe] = Math.floor((5 * probe) / count);
    probes.points.set([roll.integer(9) - 2 ** 40, roll.integer(9), probe - 3], 3 * probe);
    fill(probes.shifts, probe, () => roll.integer(31) - 15);
    if (probe % 4 === 1) continue;
    const mean = roll.vector(1, 2).map((value) => value * 10 ** roll.between(-6, 6));
    const term = (i) => mean[i % 3] * (i < 3 ? 1 : roll.between(-1, 1));
    probes.alive[probe] = 1;
    probes.rough[probe] = roll.integer(2);
    fill(probes.harmonics, probe, term);
    fill(probes.emitted, probe, term);
    fill(probes.depths, probe, () => (plain ? 255 : roll.integer(256)));
    fill(probes.radiance, probe, (i) => mean[i % 3] * (plain ? 1 : 2 ** roll.between(-8, 8)));
  }
  const conditions = {
    ...{ fingerprint: 2n ** 63n + 5n, moving: 0n, lights: BigInt(roll.integer(1e9)) },
    ...(count % 2 ? { spacing: 0.25, cascades: 5 } : { spacing: null, cascades: null }),
    sky: Float32Array.from(roll.vector(0, 9)),
  };
  return { conditions, probes };
}

/** All that a back end takes on trust. */
function isUsable({ probes: { spacing, count, cascades, points, shifts, alive, harmonics, radiance, emitted } }) {
  const places = new Set(Array.from(cascades, (cascade, i) => [cascade, ...points.slice(3 * i, 3 * i + 3)].join()));
  return (
    spacing > 0 &&
    spacing < Infinity &&
    places.size === count &&
    cascades.every((cascade) => cascade < 5) &&
    points.every(Number.isSafeInteger) &&
    shifts.every((steps) => Math.abs(steps) <= 15) &&
    alive.every((state) => state <= 1) &&
    [harmonics, emitted ?? []].every((terms) =>
      terms.every((term, i) => Math.abs(term) < 1e30 && (i % 27 > 2 || term >= 0)),
    ) &&
    (radiance ?? []).every((value) => value >= 0 && value < 1e30)
  );
}

const outcomeOf = (bytes) =>
  readLight(bytes).then(isUsable, ({ message }) => /damaged|newer/.exec(message)?.[0] ?? message);

const viewOf = (bytes) => new DataView(bytes.buffer);

/** A copy with one column in place of its own, which goes at the end. */
function withColumn(bytes, name, packed) {
  const start = 4 * Math.ceil(bytes.length / 4);
  const field = rootOf(bytes).table(LIGHT.probes).find(PROBES[name], 4);
  const longer = new Uint8Array(start + 4 + packed.length);
  longer.set(bytes);
  longer.set(packed, start + 4);
  viewOf(longer).setUint32(start, packed.length, true);
  viewOf(longer).setUint32(field, start - field, true);
  return resealed(longer);
}

function withNumber(bytes, slot, value) {
  const copy = bytes.slice();
  viewOf(copy).setUint32(rootOf(copy).find(slot, 4), value, true);
  return resealed(copy);
}

describe('a file of saved light', () => {
  it('is read back as it was written, to the precision of each column', async () => {
    for (const count of [0, 1, 2, 3, 45]) {
      const { conditions, probes } = randomLight(dice(count), count);
      const read = await readLight(await writeLight({ conditions, probes }));
      expect(read.conditions).to.deep.equal(conditions);
      for (const name of ['spacing', 'count', 'cascades', 'points', 'shifts', 'alive', 'rough'])
        expect(read.probes[name], name).to.deep.equal(probes[name]);
      const ofMean = (numbers) => (i) => 6e-4 * numbers[i - (i % 27) + (i % 3)];
      const tolerances = {
        harmonics: ofMean(probes.harmonics),
        emitted: ofMean(probes.emitted),
        depths: (i) => [2.6, 18, 19][i % 3],
        radiance: (i) => 0.091 * probes.radiance[i],
      };
      for (const [name, within] of Object.entries(tolerances)) {
        expect(read.probes[name]?.length, name).to.equal(probes[name]?.length);
        const wrong = probes[name]?.findIndex((value, i) => !(Math.abs(read.probes[name][i] - value) <= within(i)));
        expect(wrong ?? -1, name).to.equal(-1);
      }
    }
  });

  it('is written readably from light that is not a number', async () => {
    const light = randomLight(dice(4), 3);
    light.probes.harmonics.set([NaN, Infinity, -1, NaN, Infinity, 1e30]);
    light.probes.radiance.set([NaN, Infinity, -1]);
    expect(await outcomeOf(await writeLight(light))).to.equal(true);
  });

  it('is refused as damaged after any flipped bit, and when cut anywhere', async () => {
    const bytes = await writeLight(randomLight(dice(1), 3, true));
    for (let at = 0; at < bytes.length; at++) {
      for (const bad of [bytes.with(at, bytes[at] ^ (1 << (at % 8))), bytes.slice(0, at)])
        expect(await outcomeOf(bad), `at ${at}`).to.equal('damaged');
    }
  });

  it('is refused or usable after random damage with the checksum repaired', async () => {
    const roll = dice(2);
    const bytes = await writeLight(randomLight(roll, 3, true));
    const checksumAt = rootOf(bytes).find(LIGHT.checksum, 4);
    const outcomes = new Set();
    for (let round = 0; round < 800; round++) {
      const bad = bytes.slice(0, round % 10 ? undefined : checksumAt + 4 + roll.integer(bytes.length));
      const words = new Uint32Array(bad.buffer, 0, bad.length >> 2);
      // The tables are at the start.
      const reach = round % 2 ? words.length : 48;
      for (let edits = 1 + roll.integer(3); edits--;) {
        if (roll.next() < 0.5) bad[roll.integer(4 * reach)] = roll.integer(256);
        else
          words[roll.integer(reach)] = roll.pick([0, 1, -1, -4, 2 ** 31, 65536, 0x7ff80000, roll.integer(bad.length)]);
      }
      const outcome = await outcomeOf(await resealed(bad, checksumAt));
      expect(outcome, `round ${round}`).to.be.oneOf([true, 'damaged', 'newer']);
      outcomes.add(outcome);
    }
    expect(outcomes.size).to.equal(3);
  });

  it('is refused or usable after random damage inside a packed column', async () => {
    const roll = dice(3);
    const bytes = await writeLight(randomLight(roll, 3, true));
    const lengths = { depths: 3 * 768, radiance: 3 * 243 };
    const outcomes = new Set();
    for (let round = 0; round < 240; round++) {
      const name = roll.pick(Object.keys(PROBES));
      const packed = rootOf(bytes).table(LIGHT.probes).vector(PROBES[name], Uint8Array);
      const records = await unpack(packed, lengths[name] ?? 3 * STRIDES[name], STRIDES[name], new TimeSlices());
      for (let edits = 1 + roll.integer(3); edits--;)
        records[roll.integer(records.length)] = roll.pick([0, 127, 128, 255, roll.integer(256)]);
      const outcome = await outcomeOf(
        await withColumn(bytes, name, await pack(records, STRIDES[name], new TimeSlices())),
      );
      expect(outcome, `round ${round}`).to.be.oneOf([true, 'damaged']);
      outcomes.add(outcome);
    }
    expect(outcomes.size).to.equal(2);
  });

  it('is refused with the cause when it is newer, claims too many probes, or swells', async () => {
    const bytes = await writeLight(randomLight(dice(5), 3, true));
    const refusalOf = async (bad) => readLight(await bad).then(() => 'read', String);
    expect(await refusalOf(withNumber(bytes, LIGHT.version, 2))).to.contain('version 2, newer than the 1');
    expect(await refusalOf(withNumber(bytes, LIGHT.count, 2 ** 32 - 1))).to.contain(`over the limit of ${MAX_PROBES}`);
    expect(await refusalOf(withNumber(bytes, LIGHT.count, MAX_PROBES))).to.contain('does not unpack');
    const swelling = await pack(new Uint8Array(3 << 20), 3, new TimeSlices());
    expect(await refusalOf(withColumn(bytes, 'depths', swelling))).to.contain('does not unpack');
  });

  it('has the fields of its schema in the slots that the reader and the writer use', () => {
    expect(slotsInSchema(schema)).to.deep.equal({ Settings: SETTINGS, Probes: PROBES, Light: LIGHT });
  });
});
