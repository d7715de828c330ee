import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { TriangleTracer } from '../../../../../../engine/graphics/webgpu/gi/triangles/triangle-tracer.ts';
import { acquireTracedWorld } from '../../../../../../engine/graphics/webgpu/gpu-scene/bvh/traced-world.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { World } from '../../../../../../engine/world/world.ts';
import { expectClose } from '../../../../../support/close.js';
import { useGpu } from '../../../../../support/compute.js';
import { dice } from '../../../../../support/random.js';
import { box, meshOf, place, scatteredTriangles } from '../../../../rays/geometry.js';
import { packQueries, queryStep } from '../../gpu-scene/bvh/query-pipeline.js';
import { bouncePipeline } from './bounce-pipeline.js';
import { slowHit, trianglesOf } from './slow-rays.js';

const [FRONT, BACK, REVERSE] = [0, 1, 2];
const PLANE = { kind: 'plane', size: [1, 1] };
const [WHITE, BLACK] = [1, 0].map((value) => [value, value, value]);
const [RED, GREEN, BLUE, CLEAR] = [0xff0000ff, 0xff00ff00, 0xffff0000, 0x00ffffff];
const levels = [new Uint8Array(Uint32Array.of(RED, GREEN, BLUE, CLEAR).buffer)];
const QUADRANTS = { image: { kind: 'levels', format: 'rgba8unorm', width: 2, height: 2, levels } };

/** A query's mask is its random number in hundredths, and whether it is odd tells the kind of shadow. */
const ANSWER = `let at = traceBounce(origin, direction, (f32(mask) + 0.5) / 100.0);
  return array(vec4f(at.normal, at.distance), vec4f(at.albedo, f32(at.side)), vec4f(at.emission, at.glow),
    vec4f(at.passed, at.margin), vec4f(traceShadow(origin, direction, far, (mask & 1u) != 0u), 0));`;

const paint = (body, ...looks) =>
  Object.assign(body, { materials: looks.map((look) => ({ ...DEFAULT_MATERIAL, specular: 0, ...look })) });
const down = (x, z, more) => ({ origin: [x, 5, z], direction: [0, -1, 0], ...more });
const up = (x, z) => ({ origin: [x, -5, z], direction: [0, 1, 0] });

describe('the triangle tracer', () => {
  const pipelines = new Map();
  let world, tracer;
  afterEach(() => tracer.dispose());
  const gpu = useGpu();
  beforeEach(() => (tracer = new TriangleTracer(gpu.memory, (world = new World()), expect.fail)));
  const update = (eye = [0, 0, 0]) => tracer.update({ eye });

  async function trace(rays, eye) {
    update(eye);
    const key = JSON.stringify(tracer.constants);
    if (!pipelines.has(key)) pipelines.set(key, bouncePipeline(gpu.device, tracer, ANSWER, 5));
    const buffers = [packQueries(rays, tracer.origin), new Float32Array(20 * rays.length)].map(gpu.upload);
    gpu.run(queryStep(gpu.device, pipelines.get(key), tracer, buffers));
    const values = await gpu.read(buffers[1], Float32Array);
    const vectors = ['normal', 'albedo', 'emission', 'passed', 'shadow'];
    const scalars = ['distance', 'side', 'glow', 'margin'];
    return rays.map((_, i) =>
      Object.fromEntries([
        ...vectors.map((name, k) => [name, [...values.subarray(20 * i + 4 * k, 20 * i + 4 * k + 3)]]),
        ...scalars.map((name, k) => [name, values[20 * i + 4 * k + 3]]),
      ]),
    );
  }

  const sheetsAndBoxes = (roll) => roll.pick([PLANE, box(...roll.vector(0.2, 3))]);
  const withMeshes = (roll) =>
    roll.next() < 0.4 ? meshOf(scatteredTriangles(roll, 6), scatteredTriangles(roll, 3)) : sheetsAndBoxes(roll);

  for (const [what, count, geometryOf, size, middle] of [
    ['a few boxes and planes', 12, sheetsAndBoxes, 1, 0],
    ['as many tiny ones as its list holds', 127, sheetsAndBoxes, 0.01, 0],
    ['shapes and meshes far from the origin', 90, withMeshes, 10, 1e6],
    ['more bodies than its list holds', 200, withMeshes, 1, 0],
  ]) {
    it(`agrees with a slow version on ${what}, as they move`, async () => {
      const roll = dice(count);
      const point = (reach) => roll.vector(middle - reach * size, middle + reach * size);
      place(world, box(500 * size, size, 500 * size), { position: [middle, middle - 6 * size, middle] });
      const bodies = Array.from({ length: count }, () => {
        const flags = { gi: roll.next() < 0.8, shadows: roll.next() < 0.8 };
        const rotation = roll.next() < 0.5 ? roll.rotation() : undefined;
        const scale = roll.scale().map((value) => value * size);
        const body = place(world, geometryOf(roll), { position: point(4), rotation, scale, flags });
        const look = () => ({ color: roll.vector(0, 1), emissive: roll.vector(0, 3), doubleSided: roll.next() < 0.3 });
        return paint(body, look(), look());
      });
      paint([...world.bodies][0], {});
      for (let round = 0; round < 3; round++) {
        const rays = Array.from({ length: 400 }, (_, i) => ({
          origin: point(i % 7 ? 5 : 40),
          direction: i % 5 ? roll.direction() : BLACK.with(roll.integer(3), roll.pick([-1, 1])),
          far: i % 3 ? roll.between(0, 9 * size) : 1e30,
          mask: i & 1,
        }));
        const triangles = trianglesOf(world);
        (await trace(rays, [middle, middle, middle])).forEach((found, i) => {
          const blocked = slowHit(triangles, rays[i], rays[i].mask ? 'gi' : 'shadows');
          expect(found.shadow).to.eql(blocked ? BLACK : WHITE);
          const hit = slowHit(triangles, { ...rays[i], far: Infinity }, 'gi');
          if (!hit) return expect(found.distance).to.be.above(1e29);
          const { color, emissive, doubleSided } = hit.material;
          expect(found.distance).to.be.closeTo(hit.distance, 1e-3 * (size + hit.distance));
          expect(found.side).to.equal(hit.front ? FRONT : doubleSided ? REVERSE : BACK);
          expectClose(found.normal, vec3.scale([], hit.normal, hit.front ? 1 : -1), 1e-4);
          expectClose(
            [...found.albedo, ...found.emission],
            [...color, ...(found.side === BACK ? BLACK : emissive)],
            1e-6,
          );
        });
        for (let i = 0; i < 5; i++) roll.pick(bodies).node.position = point(5);
      }
    });
  }

  it('lets no ray out between boxes that abut, and none back into the surface that it leaves', async () => {
    const roll = dice(1);
    const middle = [301.3, -77.7, 12.1];
    for (let i = 0; i < 6; i++)
      place(world, box(...[2, 2, 2].with(i % 3, 0.05)), {
        position: middle.with(i % 3, middle[i % 3] + (i < 3 ? 1.025 : -1.025)),
      });
    const rays = Array.from({ length: 1000 }, (_, i) => {
      const from = roll.vector(-0.9, 0.9);
      const seam = [0, 1, 2].map((axis) => (axis === i % 4 ? roll.between(-1, 1) : roll.pick([-1, 1])));
      const direction = i < 500 ? vec3.normalize([], vec3.subtract([], seam, from)) : roll.direction();
      return { origin: vec3.addScaled([], middle, from, 1), direction };
    });
    const hits = await trace(rays);
    for (const hit of hits) expect(hit).to.deep.include({ side: FRONT, shadow: BLACK });
    const leaving = hits.map(({ normal, distance, margin }, i) => ({
      origin: vec3.addScaled([], vec3.addScaled([], rays[i].origin, rays[i].direction, distance), normal, margin),
      direction: normal,
    }));
    for (const { distance } of await trace(leaving.slice(500))) expect(distance).to.be.closeTo(2, 2e-3);
  });

  it('keeps a sphere just within the triangles that are drawn for it', async () => {
    const roll = dice(2);
    place(world, { kind: 'sphere', radius: 2 }, { rotation: roll.rotation(), scale: [-1, 0.5, 1.5] });
    const facets = trianglesOf(world).map(({ a, ab, ac, normal }) => ({
      origin: a.map((value, i) => value + ab[i] * 0.49 + ac[i] * 0.49),
      normal,
    }));
    const outward = await trace(facets.map(({ origin, normal }) => ({ origin, direction: normal })));
    for (const { shadow } of outward) expect(shadow).to.eql(WHITE);
    const inward = await trace(facets.map(({ origin, normal }) => ({ origin, direction: normal.map((x) => -x) })));
    inward.forEach(({ distance, side, normal }, i) => {
      expect([distance < 0.015, side, vec3.dot(normal, facets[i].normal) > 0.98]).to.eql([true, FRONT, true]);
    });
    expect((await trace([{ origin: BLACK, direction: [0, 1, 0] }]))[0].side).to.equal(BACK);
    expect(tracer.constants.LISTED_MESHES).to.equal(0);
  });

  it('reflects no more than falls on it, and tells what is unlit from what glows', async () => {
    const looks = [
      { color: WHITE, specular: 1 },
      { color: BLACK, specular: 1 },
      { color: [0.9, 0.6, 0.2], specular: 1, metalness: 1, emissive: [1, 2, 3] },
      { color: [0.5, 0.25, 1], unlit: true, emissive: WHITE },
    ];
    looks.forEach((look, x) => paint(place(world, PLANE, { position: [x, 0, 0] }), look));
    const [white, black, metal, unlit] = await trace(looks.map((_, x) => down(x, 0)));
    expect(white.albedo).to.eql(WHITE);
    expect(black.albedo[0]).to.be.within(0.03, 0.05);
    expectClose([...metal.albedo, metal.glow], [0.9, 0.6, 0.2, 6], 1e-6);
    expect(unlit).to.deep.include({ albedo: BLACK, emission: [0.5, 0.25, 1], glow: 0 });
  });

  describe('with maps and see-through surfaces', () => {
    const GLASS = { transmission: 1, color: [1, 0.5, 0.25] };
    // One shader then serves them all.
    beforeEach(() => {
      paint(place(world, PLANE, { position: [50, 0, 0] }), { ...GLASS, colorMap: QUADRANTS, alphaMode: 'mask' });
      paint(place(world, box(20, 1, 20), { position: [0, -1.5, 0] }), { color: [0.5, 0.5, 0.5] });
    });

    it('reads maps and vertex colours, and passes masked texels', async () => {
      const look = { color: WHITE, emissive: [2, 2, 2], colorMap: QUADRANTS, emissiveMap: QUADRANTS };
      paint(place(world, PLANE), { ...look, alphaMode: 'mask' });
      const positions = Float32Array.of(2, 0, 0, 2, 0, 1, 3, 0, 0);
      const colors = Float32Array.of(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1);
      paint(place(world, meshOfParts([{ positions, colors, indices: Uint32Array.of(0, 1, 2) }])), { color: WHITE });
      const places = [-0.25, 0.25].flatMap((z) => [-0.25, 0.25].map((x) => down(x, z, { far: 5.5 })));
      const [red, green, , hole, blend] = await trace([...places, down(2.2, 0.3)]);
      expectClose([...red.albedo, ...green.emission, green.glow, ...red.shadow], [1, 0, 0, 0, 2, 0, 6, ...BLACK], 1e-4);
      expectClose([hole.distance, ...hole.shadow, ...blend.albedo], [6, ...WHITE, 0.5, 0.3, 0.2], 1e-4);
    });

    it('is dimmed once by each pane or solid of glass, and only by those before the hit', async () => {
      paint(place(world, box(1, 1, 1), { position: [0, -0.5, 0] }), GLASS);
      paint(place(world, PLANE, { position: [0, 2, 0], angles: [180, 0, 0] }), GLASS);
      paint(place(world, PLANE, { position: [0, -3, 0] }), GLASS);
      const [short, long, below] = await trace([down(0, 0, { far: 5.9 }), down(0.1, 0.2), up(0.1, 0.2)]);
      expectClose([short.distance, ...short.passed, ...short.shadow], [6, 1, 0.25, 0.0625, 1, 0.25, 0.0625], 1e-4);
      expect(long).to.deep.include({ side: FRONT, albedo: [0.5, 0.5, 0.5], shadow: BLACK });
      expectClose([below.distance, ...below.passed], [3, ...GLASS.color], 1e-4);
    });

    it('stops at a blended surface as often as it is opaque, and never calls it a back', async () => {
      for (const y of [1, 3])
        paint(place(world, box(1, 1, 1), { position: [0, y, 0] }), {
          alphaMode: 'blend',
          opacity: 0.4,
          emissive: WHITE,
        });
      const hits = await trace(Array.from({ length: 100 }, (_, mask) => down(0.1, 0.2, { mask, far: 5.5 })));
      const counts = [1.5, 3.5, 6].map((at) => hits.filter(({ distance }) => Math.abs(distance - at) < 1e-3).length);
      expect(counts).to.eql([40, 24, 36]);
      for (const { passed, shadow } of hits) expectClose([...passed, shadow[0]], [...WHITE, 0.36], 1e-5);
      const [inside] = await trace([{ origin: [0, 1, 0], direction: [1, 0, 0] }]);
      expect(inside).to.deep.include({ side: REVERSE, emission: BLACK });
    });
  });

  it('reports only the changes that light can tell, whoever updates the trees first', () => {
    const lit = place(world, box(2, 2, 2));
    const caster = place(world, box(9, 9, 9), { flags: { gi: false } });
    const ghost = place(world, box(9, 9, 9), { flags: { gi: false, shadows: false } });
    const other = acquireTracedWorld(gpu.device, world);
    const tells = (change) => (change(), other.traced.update(), update());
    expect([update(), update(), tracer.bounds]).to.eql([true, false, [-1, -1, -1, 1, 1, 1]]);
    expect(tells(() => (lit.acoustics = { transmission: BLACK }))).to.equal(false);
    expect(tells(() => (lit.flags = { ...lit.flags, collision: false }))).to.equal(false);
    expect(tells(() => (ghost.node.position = WHITE))).to.equal(false);
    expect(tells(() => (caster.node.position = WHITE))).to.equal(true);
    expect(tells(() => paint(lit, { color: BLACK }))).to.equal(true);
    expect(tells(() => (lit.node.parent = null))).to.equal(true);
    other.release();
  });

  it('keeps the traits that it has once needed, and hits nothing in an emptied world', async () => {
    const body = place(world, { kind: 'cylinder', radius: 1, height: 2 });
    expect((await trace([down(0.1, 0.2)]))[0].distance).to.be.closeTo(4, 1e-5);
    const { constants } = tracer;
    body.node.parent = null;
    const [miss] = await trace([down(0.1, 0.2)]);
    expect([miss.distance > 1e29, miss.passed, miss.shadow]).to.eql([true, WHITE, WHITE]);
    expect(tracer.constants).to.equal(constants);
  });
});
