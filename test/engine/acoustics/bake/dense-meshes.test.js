import { expect } from '@open-wc/testing';
import { BakeWorker } from '../../../../engine/acoustics/bake/bake-worker.ts';
import { fingerprintOf } from '../../../../engine/acoustics/bake/saved/fingerprint.ts';
import { isClosed } from '../../../../engine/acoustics/direct/closed-surface.ts';
import { Mirror } from '../../../../engine/acoustics/mirror/mirror.ts';
import { recordOf } from '../../../../engine/acoustics/mirror/record.ts';
import { SnapshotFeed } from '../../../../engine/acoustics/mirror/snapshot-feed.ts';
import { EnergyTracer } from '../../../../engine/acoustics/reflections/tracer.ts';
import { RayScene } from '../../../../engine/rays/ray-scene.ts';
import { Body } from '../../../../engine/world/body.ts';
import { meshOfParts } from '../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../engine/world/node.ts';
import { World } from '../../../../engine/world/world.ts';
import { lumpyRing } from '../../../support/dense-meshes.js';
import { dice } from '../../../support/random.js';

const COUNT = 184;
const TRIANGLES = 2 * COUNT ** 2;
/** It is in the ring's tube. */
const INSIDE = [1, 0, 0];

function worldOf(geometry, ...scales) {
  const world = new World();
  const bodies = scales.map(
    (scale) => new Body(Object.assign(new WorldNode(), { parent: world, scale }), { geometry }),
  );
  return { world, records: new Map(bodies.map(recordOf).map((record) => [record.id, record])) };
}

async function mirrorOf(records, signal = new AbortController().signal) {
  const mirror = new Mirror();
  await new SnapshotFeed((update) => mirror.apply(update), signal).show(records);
  const meshes = [...mirror.world.bodies].map(({ geometry }) => geometry);
  return { ...mirror, meshes, triangles: meshes.map(({ primitives }) => primitives[0].indices.length / 3) };
}

describe('a dense mesh in a bake', () => {
  let ring;
  before(() => {
    const { positions, indices } = lumpyRing(COUNT);
    ring = meshOfParts([{ positions, indices }]);
  });

  it('is sent in full when its hierarchy cannot be had', async () => {
    expect((await mirrorOf(worldOf(ring, [1, 1, 1]).records, AbortSignal.abort())).triangles).to.deep.equal([
      TRIANGLES,
    ]);
  });

  it('is a closed cut within millimetres of it, and leaves the fingerprint alone', async () => {
    const { world, records } = worldOf(ring, [1, 1, 1]);
    const fingerprint = await fingerprintOf(records.values());
    const mirror = await mirrorOf(records);
    expect(mirror.triangles[0]).to.be.below(TRIANGLES / 3);
    expect(isClosed(mirror.meshes[0], 0)).to.be.true;
    expect(await fingerprintOf(records.values())).to.equal(fingerprint);

    const roll = dice(1);
    const scenes = [world, mirror.world].map((each) => new RayScene(each));
    for (let i = 0; i < 500; i++) {
      const [around, up] = [0, 1].map(() => roll.between(0, 2 * Math.PI));
      const origin = [Math.cos(around), 0, Math.sin(around)];
      const direction = [origin[0] * Math.cos(up), Math.sin(up), origin[2] * Math.cos(up)];
      const [full, cut] = scenes.map((rays) => {
        const hits = [];
        rays.allHits(origin, direction, 0.5, { flag: null, ignore: [] }, hits);
        return hits[0].distance;
      });
      expect(cut).to.be.closeTo(full, 0.004);
    }
    for (const rays of scenes) rays.dispose();
  });

  it('is cut by the size of each copy in the world, and like copies share a mesh', async () => {
    const { triangles, meshes } = await mirrorOf(
      worldOf(ring, [1, 1, 1], [-1, 1, 1], [0.1, 0.1, 0.1], [1, 20, 1]).records,
    );
    expect(meshes[1] === meshes[0]).to.be.true;
    expect(triangles[2]).to.be.below(triangles[0] / 4);
    expect(triangles[3]).to.equal(TRIANGLES);
  });

  it('rings as the full mesh does, and alike in every worker', async () => {
    const { world, records } = worldOf(ring, [1, 1, 1]);
    const settings = { air: [0, 0, 0], rays: 512, seed: 1 };
    const workers = [new BakeWorker(), new BakeWorker()];
    const [[one], [other]] = await Promise.all(
      workers.map((worker) => worker.run(records, 'trace', [INSIDE], settings, [])),
    );
    for (const worker of workers) worker.dispose();
    expect(other).to.deep.equal(one);
    const { rt60 } = new EnergyTracer(world).measure(INSIDE, settings).reverberation;
    rt60.forEach((seconds, band) => expect(one.reverberation.rt60[band] / seconds).to.be.closeTo(1, 0.05));
  });
});
