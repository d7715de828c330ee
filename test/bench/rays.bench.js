import * as THREE from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { transmissionBetween } from '../../engine/acoustics/direct/transmission.ts';
import * as vec3 from '../../engine/core/vec3.ts';
import { RayScene, createRayHit } from '../../engine/rays/ray-scene.ts';
import { World } from '../../engine/world/world.ts';
import { LIVING_ROOM, apartmentWorld } from '../engine/rays/apartment.js';
import { box, boxTriangles, meshOf, place } from '../engine/rays/geometry.js';
import { NO_MODELS, hasModels } from '../support/models.js';
import { dice } from '../support/random.js';
import { mergedGeometry } from './merged-geometry.js';

const RAYS = 4096;
const BOUNCES = 16;
const ROUNDS = 7;
/** In metres, and the same for both, so that they trace the same paths. */
const LIFT = 1e-4;
const ALL = { flag: null, ignore: [] };

/** The best time of each job in milliseconds. They take turns, so that a busy moment does not fall on one alone. */
function race(...jobs) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    jobs.forEach((job, i) => {
      const start = performance.now();
      job();
      best[i] = Math.min(best[i], performance.now() - start);
    });
  }
  return best;
}

/** `cast` returns a distance, and sets the normal on the ray's side. */
function bounceAll(scatter, cast) {
  const [origin, direction, normal] = [0, 1, 2].map(() => [0.5, 0.5, 0.5]);
  for (let ray = 0; ray < RAYS; ray++) {
    vec3.copy(origin, LIVING_ROOM);
    normal.fill(0);
    for (let bounce = 0, at = ray * BOUNCES * 3; bounce < BOUNCES; bounce++, at += 3) {
      // A normal plus a point on the unit sphere is distributed by the cosine.
      vec3.set(direction, normal[0] + scatter[at], normal[1] + scatter[at + 1], normal[2] + scatter[at + 2]);
      const distance = cast(origin, vec3.normalize(direction, direction), normal);
      vec3.addScaled(origin, vec3.addScaled(origin, origin, direction, distance), normal, LIFT);
    }
  }
}

function closestHitRows(world) {
  const geometry = mergedGeometry(world);
  let rays, peer;
  const [ourBuild, peerBuild] = race(
    () => {
      rays?.dispose();
      (rays = new RayScene(world)).anyHit(LIVING_ROOM, [0, -1, 0], 0.01, ALL);
      if (!rays.prepared) throw new Error('A tree was left out of the timed build.');
    },
    () => (peer = new MeshBVH(geometry, { strategy: SAH })),
  );

  const hit = createRayHit();
  const ours = (origin, direction, normal) => {
    if (!rays.closestHit(origin, direction, Infinity, ALL, hit)) throw new Error('A ray left the closed box.');
    vec3.copy(normal, hit.normal);
    return hit.distance;
  };
  const ray = new THREE.Ray();
  const theirs = (origin, direction, normal) => {
    ray.origin.fromArray(origin);
    ray.direction.fromArray(direction);
    const { face, distance } = peer.raycastFirst(ray, THREE.DoubleSide);
    const side = face.normal.dot(ray.direction) < 0 ? 1 : -1;
    vec3.set(normal, face.normal.x * side, face.normal.y * side, face.normal.z * side);
    return distance;
  };

  const roll = dice(1);
  const scatter = Float64Array.from(Array.from({ length: RAYS * BOUNCES }, roll.direction).flat());
  const [ourTime, peerTime] = race(
    () => bounceAll(scatter, ours),
    () => bounceAll(scatter, theirs),
  );
  let differing = 0;
  bounceAll(scatter, (origin, direction, normal) => {
    const expected = theirs(origin, direction, normal);
    const distance = ours(origin, direction, normal);
    if (Math.abs(distance - expected) > 1e-3) differing++;
    return distance;
  });
  rays.dispose();

  const rate = (time) => `${((RAYS * BOUNCES) / time / 1000).toFixed(2)} million rays/s`;
  return [
    {
      work: `Closest hits, ${RAYS} rays x ${BOUNCES} diffuse bounces, one thread, in the apartment closed by a box`,
      ours: rate(ourTime),
      peer: `three-mesh-bvh (SAH) ${rate(peerTime)}`,
      result: `${(peerTime / ourTime).toFixed(1)} times; ${differing} hits differ by over 1 mm`,
      target: '10 times its rate, with the same hits but for 1 in 10,000 at edges',
      met: peerTime / ourTime >= 10 && differing <= (RAYS * BOUNCES) / 1e4,
    },
    {
      work: `Building the tree of its ${geometry.index.count / 3} triangles, one thread`,
      ours: `${ourBuild.toFixed(0)} ms`,
      peer: `three-mesh-bvh (SAH) ${peerBuild.toFixed(0)} ms`,
      result: `${(peerBuild / ourBuild).toFixed(1)} times its speed`,
      target: 'no slower',
      met: ourBuild <= peerBuild,
    },
  ];
}

function transmissionRow(world) {
  const rays = new RayScene(world);
  const roll = dice(2);
  const queries = Array.from({ length: 64 * 20 }, () => ({
    source: [roll.between(4.5, 12.5), roll.between(0.1, 2.4), roll.between(-11, -2.5)],
    ear: LIVING_ROOM,
    sourceRadius: 0.05,
    ignore: [],
  }));
  const out = [0, 0, 0];
  const [time] = race(() => queries.forEach((query) => transmissionBetween(rays, query, out)));
  rays.dispose();
  return { work: 'Occlusion of 64 sounds scattered through the apartment', ours: `${(time / 20).toFixed(2)} ms` };
}

function movingRow() {
  const world = new World();
  const roll = dice(3);
  const bodies = Array.from({ length: 10_000 }, () => place(world, box(1, 1, 1), { position: roll.vector(-50, 50) }));
  const rays = new RayScene(world);
  const [time] = race(() => {
    for (let frame = 0; frame < 20; frame++) {
      for (let i = 0; i < 100; i++) bodies[i].node.position = roll.vector(-50, 50);
      rays.anyHit([0, 0, 0], [0, 1, 0], Infinity, ALL);
    }
  });
  rays.dispose();
  return { work: 'Moving 100 of 10,000 shapes, then casting a ray', ours: `${(time / 20).toFixed(2)} ms` };
}

export default async function () {
  if (!hasModels) return [{ work: 'Rays in the apartment', skipped: NO_MODELS }, movingRow()];
  const world = await apartmentWorld();
  const bounds = world.visibleBounds().map((value, i) => value + (i < 3 ? -0.01 : 0.01));
  place(world, meshOf(boxTriangles(bounds.slice(0, 3), bounds.slice(3))));
  return [...closestHitRows(world), transmissionRow(world), movingRow()];
}
