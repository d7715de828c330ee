// Saved files hold these numbers, so any change to how they are made turns every saved bake stale.
import type { Bands } from '../../../core/bands.ts';
import { boxRadius } from '../../../core/box.ts';
import type { AcousticMaterialName } from '../../../world/acoustic-material.ts';
import type { Mesh } from '../../../world/mesh.ts';
import { shapeSize } from '../../../world/shape.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import { TimeSlices } from '../../../core/time-slices.ts';
import { Fingerprint, Hash, STEPS } from '../../../saved/hash.ts';

/** What stands for each material where no transmission is written. These numbers play no part in what is heard. */
const TRANSMISSION_MARKS: Record<AcousticMaterialName, Bands> = {
  generic: [1e-2, 2.5e-3, 9e-4],
  brick: [2.3e-4, 2.3e-4, 2.3e-4],
  concrete: [2.3e-4, 4e-6, 1e-6],
  rock: [2.3e-4, 4e-6, 1e-6],
  tile: [3.6e-3, 1.9e-3, 1.2e-4],
  glass: [3.6e-3, 1.9e-3, 1.2e-4],
  plaster: [3.1e-3, 3.1e-3, 1.6e-5],
  wood: [4.9e-3, 2e-4, 2.5e-5],
  metal: [4e-2, 6.3e-4, 1e-4],
  carpet: [4e-4, 2.5e-5, 9e-6],
  curtain: [0.8, 0.5, 0.3],
  gravel: [9.6e-4, 1.4e-4, 6.4e-5],
};

const meshHashes = new WeakMap<Mesh, Hash>();

async function hashMesh(mesh: Mesh, slices: TimeSlices): Promise<Hash> {
  const hash = new Hash();
  // By its own size, since a mesh may be in any unit.
  const steps = STEPS / boxRadius(mesh.bounds);
  for (const { mode, positions, indices } of mesh.primitives) {
    hash.addWord(mode === 'triangles' ? indices.length : -1);
    if (mode !== 'triangles') continue;
    await hash.addMany(positions, steps, slices);
    await hash.addMany(indices, 1, slices);
  }
  meshHashes.set(mesh, hash);
  return hash;
}

/** 64 bits that stand for the bodies' shapes, places and materials, whatever their ids and their order. */
export async function fingerprintOf(bodies: Iterable<BodyRecord>): Promise<bigint> {
  const slices = new TimeSlices();
  const sum = new Fingerprint();
  for (const { geometry, matrix, bounds, materials } of bodies) {
    const hash = new Hash();
    hash.addText(geometry.kind);
    if (geometry.kind === 'mesh') {
      const { low, high } = meshHashes.get(geometry) ?? (await hashMesh(geometry, slices));
      hash.addRounded([low, high], 1);
    } else hash.addRounded(shapeSize(geometry));
    hash.addRounded(matrix);
    hash.addRounded(bounds);
    for (const { name, absorption, transmission, scattering } of materials)
      hash.addRounded([...absorption, ...(transmission ?? TRANSMISSION_MARKS[name]), scattering]);
    sum.add(hash);
    if (slices.due) await slices.next();
  }
  return sum.value;
}
