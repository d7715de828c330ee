// Turns a pool of probes into a `ProbeSet`, and back.
import { TimeSlices } from '../../../core/time-slices.ts';
import type { Vec3Like } from '../../../core/vec3.ts';
import {
  createProbeSet,
  DEPTH_SIDE,
  DEPTHS_LENGTH,
  HARMONICS_LENGTH,
  RADIANCE_LENGTH,
  RADIANCE_SIDE,
  type ProbeSet,
} from '../probe-set.ts';
import { radianceOf } from '../radiance-map.ts';
import { MAP_LENGTH, MAP_SIDE, MAP_TEXELS } from './job.ts';
import { NEARBY_GOAL, ProbePool, VIEW_GOAL } from './probe-pool.ts';
import * as table from './probe-table.ts';
import { DEAD, DEPTH_BYTES, LIVE, POOL, RECORD_LENGTH, rowOf } from './probe-table.ts';
import { radianceAt, TILE_TEXELS } from './tiles.ts';

const DEPTH_TEXELS = DEPTH_SIDE * DEPTH_SIDE;

/** The texel of a probe's map that holds a texel of its depths. */
const mapTexelOf = (texel: number): number =>
  Math.floor(texel / DEPTH_SIDE / 2) * MAP_SIDE + ((texel % DEPTH_SIDE) >> 1);

/** Those that are of the scene as it stands. Nothing may be traced meanwhile. */
export async function setOf(pool: ProbePool): Promise<ProbeSet> {
  const { light, epoch, needsSurvey } = pool;
  const { records, depths, used } = pool.table;
  const isCurrent = (slot: number): boolean =>
    !needsSurvey[slot] && (pool.table.stateOf(slot) === DEAD || light.raysIn(slot, epoch) >= NEARBY_GOAL[1]);
  const slots = Array.from({ length: used }, (_, slot) => slot).filter(isCurrent);
  const hasEmitted = slots.some(
    (slot) => light.rays[slot] && rowOf(light.emitted, slot, HARMONICS_LENGTH).some(Boolean),
  );
  const set = createProbeSet(pool.spacing, slots.length, true, hasEmitted);
  const slices = new TimeSlices();
  const copy = (slot: number, i: number): void => {
    const record = rowOf(records, slot, RECORD_LENGTH);
    set.cascades[i] = record[table.CASCADE];
    set.points.set(record.subarray(table.POINT, table.POINT + 3), 3 * i);
    if (record[table.STATE] === DEAD) return;
    set.shifts.set(record.subarray(table.SHIFT, table.SHIFT + 3), 3 * i);
    set.alive[i] = 1;
    set.rough[i] = Number(light.rays[slot] < VIEW_GOAL[1]);
    const emitted = rowOf(light.emitted, slot, HARMONICS_LENGTH);
    set.emitted?.set(emitted, i * HARMONICS_LENGTH);
    set.harmonics.set(
      emitted.map((part, term) => record[table.HARMONICS + term] - part),
      i * HARMONICS_LENGTH,
    );
    for (let texel = 0, at = i * DEPTHS_LENGTH; texel < DEPTH_TEXELS; texel++) {
      set.depths[at++] = depths[slot * DEPTH_BYTES + 2 * texel];
      set.depths[at++] = depths[slot * DEPTH_BYTES + 2 * texel + 1];
      set.depths[at++] = Math.round(255 * Math.min(light.maps[slot * MAP_LENGTH + 4 * mapTexelOf(texel) + 3], 1));
    }
    const radiance = rowOf(set.radiance as Float32Array, i, RADIANCE_LENGTH);
    for (let at = 0; at < 3 * TILE_TEXELS; at++)
      radiance[at] = Math.max(radianceAt(light.maps, slot, Math.floor(at / 3), at % 3), 0);
  };
  for (const [i, slot] of slots.entries()) {
    copy(slot, i);
    if (slices.due) await slices.next();
  }
  return set;
}

/** Settled probes. Of more than a pool holds, it keeps those that are the fewest spacings from the eye. */
export async function poolOf(set: ProbeSet, eye: Vec3Like): Promise<ProbePool> {
  const pool = new ProbePool(set.spacing);
  const { light } = pool;
  const { records, depths } = pool.table;
  const slices = new TimeSlices();
  const tile = new Float32Array(RADIANCE_LENGTH);
  const copy = (i: number, slot: number): void => {
    pool.table.put(slot, [
      set.cascades[i],
      ...rowOf(set.points, i, 3),
      ...rowOf(set.shifts, i, 3),
      set.alive[i] ? LIVE : DEAD,
    ]);
    if (!set.alive[i]) return;
    const shown = rowOf(light.shown, slot, HARMONICS_LENGTH);
    if (set.emitted) light.emitted.set(rowOf(set.emitted, i, HARMONICS_LENGTH), slot * HARMONICS_LENGTH);
    for (let term = 0; term < HARMONICS_LENGTH; term++)
      shown[term] = set.harmonics[i * HARMONICS_LENGTH + term] + light.emitted[slot * HARMONICS_LENGTH + term];
    records.set(shown, slot * RECORD_LENGTH + table.HARMONICS);
    records[slot * RECORD_LENGTH + table.EPOCH] = pool.epoch;
    light.rays[slot] = light.worth[slot] = set.rough[i] ? NEARBY_GOAL[2] - 1 : VIEW_GOAL[2];
    light.mostKept[slot] = Infinity;
    light.variances[slot] = ((shown[0] + shown[1] + shown[2]) / 3) ** 2;

    const map = rowOf(light.maps, slot, MAP_LENGTH);
    for (let texel = 0, at = i * DEPTHS_LENGTH; texel < DEPTH_TEXELS; texel++) {
      depths[slot * DEPTH_BYTES + 2 * texel] = set.depths[at++];
      depths[slot * DEPTH_BYTES + 2 * texel + 1] = set.depths[at++];
      map[4 * mapTexelOf(texel) + 3] += set.depths[at++] / (4 * 255);
    }
    radianceOf(set, i, tile);
    for (let texel = 0; texel < MAP_TEXELS; texel++) {
      for (let channel = 0, at = 3 * (texel + Math.floor(texel / MAP_SIDE)); channel < 3; channel++, at++)
        map[4 * texel + channel] =
          (tile[at] + tile[at + 3] + tile[at + 3 * RADIANCE_SIDE] + tile[at + 3 * RADIANCE_SIDE + 3]) / 4;
    }
  };
  for (const [slot, i] of nearest(set, eye).entries()) {
    copy(i, slot);
    if (slices.due) await slices.next();
  }
  return pool;
}

function nearest({ count, cascades, points, spacing }: ProbeSet, eye: Vec3Like): number[] {
  const all = Array.from({ length: count }, (_, i) => i);
  if (count <= POOL) return all;
  const keys = Float64Array.from(all, (i) => {
    const away = Array.from(eye, (metres, axis) =>
      Math.abs(metres / (spacing * 2 ** cascades[i]) - points[3 * i + axis]),
    );
    return Math.floor(Math.min(Math.max(...away), 1e6)) * count + i;
  });
  return Array.from(keys.sort().subarray(0, POOL), (key) => key % count);
}
