import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { transformPoint } from '../../../../../../engine/core/mat4.ts';
import { PAGES_A_FRAME } from '../../../../../../engine/graphics/webgpu/gi/surface-cache/page-batch.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { shapeTriangles } from '../../../../../../engine/world/shape-mesh.ts';
import { Change } from '../../../../../../engine/world/change.ts';
import { expectClose } from '../../../../../support/close.js';
import { dice } from '../../../../../support/random.js';
import { box, boxTriangles, meshOf, place } from '../../../../rays/geometry.js';
import { meanOf, paint, raysAt, roughened, useCards, VOXEL } from './card-bench.js';

const imageOf = (side, texel) => ({
  kind: 'levels',
  format: 'rgba8unorm',
  width: side,
  height: side,
  levels: [
    Uint8Array.from(Array.from({ length: side * side }, (_, i) => texel(i % side, Math.floor(i / side))).flat()),
  ],
});

const STRIPES = imageOf(16, (x) => (x < 8 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
const BLOTCHES = imageOf(64, (x, y) => [0, 1, 2].map((c) => 140 + 110 * Math.sin((x + c * y) / 5)).concat(255));
const repeated = (image, times) => ({ image, transform: [times, 0, 0, 0, times, 0] });

/** A house as one mesh: a hollow shell with a floor half way up, a partition, a shelf and a glowing panel. */
const HOUSE = meshOf(
  [...boxTriangles([-2, -0.2, -2], [2, 0, 2]), ...boxTriangles([-2, 3, -2], [2, 3.2, 2])],
  [-2.2, 2].flatMap((at) => [
    ...boxTriangles([at, 0, -2], [at + 0.2, 3, 2]),
    ...boxTriangles([-2, 0, at], [2, 3, at + 0.2]),
  ]),
  boxTriangles([-2, 1.5, -2], [0.8, 1.55, 2]),
  boxTriangles([0, 0, -2], [0.05, 1.5, 0.5]),
  boxTriangles([-1.5, 0.7, 0.8], [-0.5, 0.75, 1.6]),
  boxTriangles([-1, 2.9, -1], [0, 2.95, 0]),
);
const houseLooks = (roll) =>
  HOUSE.primitives.map((_, part) => ({ color: roll.vector(0.1, 0.9), emissive: Array(3).fill(part === 5 ? 4 : 0) }));

const shareOf = (items, holds) => items.filter(holds).length / items.length;
const isAlike = (a, b, within) => vec3.distance(a.albedo, b.albedo) + vec3.distance(a.emission, b.emission) < within;

describe('surface cards', () => {
  const bench = useCards();

  it('give plain shapes their material and normal at once, without pages', async () => {
    const roll = dice(1);
    const shapes = [
      box(2, 0.05, 1.5),
      box(1, 2, 1),
      { kind: 'plane', size: [2, 1] },
      { kind: 'sphere', radius: 0.8 },
      { kind: 'capsule', radius: 0.5, height: 2 },
      { kind: 'cylinder', radius: 0.7, height: 1.5 },
    ];
    for (const [i, shape] of shapes.entries()) {
      const body = place(bench.world, shape, { position: [1, 2, 3], rotation: roll.rotation(), scale: [-1, 1.5, 0.8] });
      const [color, emissive] = [roll.vector(0, 1), roll.vector(0, 3)];
      bench.set(0, paint(body, { color, emissive, metalness: roll.next(), roughness: roll.next(), unlit: i === 1 }));
      expect([bench.update(), bench.cards.usable, bench.cards.busy]).to.eql([true, true, false]);
      const truth = await bench.trace(raysAt(roll, 400, 1, [1, 2, 3]));
      const found = await bench.look(truth.map((hit) => roughened(roll, hit)));
      const values = ({ albedo, emission, glow }) => [...albedo, ...emission, glow];
      found.forEach((surface, k) => expectClose(values(surface), values(truth[k]), 1e-4));
      const aligned = found.filter(({ normal }, k) => vec3.dot(normal, truth[k].normal) > 0.99);
      expect(aligned.length / truth.length, shape.kind).to.be.above(0.95);
      body.node.parent = null;
    }
    expect(bench.cards.stats.pages).to.equal(0);
  });

  for (const capture of ['raster', 'trace']) {
    it(`show the inside of a house that is one mesh, turned, mirrored and stretched, by ${capture}`, async () => {
      const roll = dice(2);
      const pose = { position: [5, 1, -3], rotation: roll.rotation(), scale: [-1, 1.4, 0.8] };
      const body = paint(place(bench.world, HOUSE, pose), ...houseLooks(roll));
      bench.cards.capture = capture;
      bench.set(0, body);
      await bench.finish();
      const inside = () =>
        transformPoint([], body.node.matrix, [
          roll.between(-1.9, 1.9),
          roll.between(0.1, 2.8),
          roll.between(-1.9, 1.9),
        ]);
      const rays = Array.from({ length: 2000 }, () => ({ origin: inside(), direction: roll.direction() }));
      const truth = (await bench.trace(rays)).filter(({ behind }) => !behind);
      const found = await bench.look(truth.map((hit) => roughened(roll, hit)));
      expect(shareOf(found, (surface, i) => isAlike(surface, truth[i], 0.01))).to.be.above(0.97);
      expect(shareOf(found, ({ normal }, i) => vec3.dot(normal, truth[i].normal) > 0.99)).to.be.above(0.97);
      expect(shareOf(found, ({ behind }) => behind)).to.be.below(0.005);
      expectClose(meanOf(found, 'albedo'), meanOf(truth, 'albedo'), 0.01);
    });

    it(`filter a repeating texture to their texels, by ${capture}`, async () => {
      const roll = dice(3);
      bench.cards.capture = capture;
      const look = { color: [1, 1, 1], specular: 0, colorMap: repeated(STRIPES, 131) };
      bench.set(0, paint(place(bench.world, { kind: 'plane', size: [4, 4] }), look));
      await bench.finish();
      const hits = Array.from({ length: 500 }, () => ({
        point: [roll.between(-2, 2), 0, roll.between(-2, 2)],
        normal: [0, 1, 0],
      }));
      for (const { albedo } of await bench.look(hits.map((hit) => roughened(roll, hit))))
        expectClose(albedo, [0.5, 0.5, 0.5], 0.03);
    });
  }

  it('agree in both captures, and with the triangles, on a curved surface with maps and vertex colours', async () => {
    const roll = dice(4);
    const { primitive } = shapeTriangles({ kind: 'sphere', radius: 1 });
    const colors = Float32Array.from({ length: (4 * primitive.positions.length) / 3 }, (_, i) =>
      i % 4 === 3 ? 1 : 0.7 + 0.5 * primitive.positions[3 * (i >> 2) + (i % 4)],
    );
    const maps = {
      colorMap: repeated(BLOTCHES, 1),
      emissiveMap: repeated(BLOTCHES, -1),
      metalRoughMap: { image: BLOTCHES },
    };
    const body = place(bench.world, meshOfParts([{ ...primitive, colors }]), { scale: [4, 3, 3] });
    bench.set(0, paint(body, { ...maps, emissive: [1, 1, 1], metalness: 1 }));
    const truth = await bench.trace(raysAt(roll, 1500, 1.5));
    const hits = truth.map((hit) => roughened(roll, hit));
    const found = {};
    for (const capture of ['raster', 'trace']) {
      bench.cards.capture = capture;
      await bench.finish();
      found[capture] = await bench.look(hits);
      for (const name of ['albedo', 'emission']) expectClose(meanOf(found[capture], name), meanOf(truth, name), 0.006);
      expect(shareOf(found[capture], (surface, i) => isAlike(surface, truth[i], 0.25))).to.be.above(0.95);
    }
    expect(shareOf(found.trace, (surface, i) => isAlike(surface, found.raster[i], 0.02))).to.be.above(0.99);
    expect(bench.cards.stats.captured).to.equal(2 * bench.cards.stats.pages);
  });

  it('know the back of a sheet and the inside of a wall, but take no thin wall for its far side', async () => {
    const sheet = boxTriangles([-1, -1, -1], [1, 0, 1]).slice(6, 8);
    const mesh = meshOf([
      ...sheet,
      ...boxTriangles([2, 0, -1], [2.5, 2, 1]),
      ...boxTriangles([4, 0, -1], [4.02, 2, 1]),
    ]);
    bench.set(0, place(bench.world, mesh));
    await bench.finish();
    const roll = dice(5);
    const hits = [
      [[0, 0, 0], [0, 1, 0], false],
      [[0, 0, 0], [0, -1, 0], true],
      [[2, 1, 0], [-1, 0, 0], false],
      [[2, 1, 0], [1, 0, 0], true],
      [[4, 1, 0], [-1, 0, 0], false],
      [[4.02, 1, 0], [1, 0, 0], false],
    ];
    const found = await bench.look(hits.map(([point, normal]) => roughened(roll, { point, normal })));
    expect(found.map(({ behind }) => behind)).to.eql(hits.map(([, , behind]) => behind));
  });

  it('are shared by copies of any colour and pose, outlast a replaced body, and go with their last holder', async () => {
    const roll = dice(6);
    const { cards } = bench;
    const copy = () => paint(place(bench.world, HOUSE, { rotation: roll.rotation() }), ...houseLooks(roll));
    const [first, second] = [copy(), copy()];
    bench.set(0, first);
    expect(cards.usable).to.equal(false);
    await bench.finish();
    const { pages } = cards.stats;
    bench.set(1, second);
    bench.set(0, paint(first, ...houseLooks(roll)), Change.Look);
    first.pose = { mesh: meshOf(boxTriangles([0, 0, 0], [1, 1, 1])) };
    bench.set(0, first, Change.Moved);
    bench.set(2, copy());
    [0, 1].forEach((slot) => cards.delete(slot));
    expect(cards.usable).to.equal(true);
    await bench.finish();
    expect(cards.stats).to.eql({ sets: 1, pages, captured: pages });
    cards.delete(2);
    await bench.finish();
    expect(cards.stats).to.include({ sets: 0, pages: 0 });
  });

  it('are captured within a budget a frame, while those of the old size stand in', async () => {
    const { cards } = bench;
    const body = place(bench.world, HOUSE);
    bench.set(0, body);
    await bench.finish();
    body.node.scale = [2, 2, 2];
    bench.set(0, body, Change.Moved);
    let { captured } = cards.stats;
    const each = () => {
      expect(cards.usable).to.equal(true);
      expect(cards.stats.captured - captured).to.be.at.most(PAGES_A_FRAME);
      captured = cards.stats.captured;
    };
    await bench.finish({ each });
    expect(cards.stats.sets).to.equal(1);
    expect(cards.stats.pages).to.be.above(4 * PAGES_A_FRAME);
  });

  it('lose detail at a distance in a full atlas, with one warning, and regain it where the eye goes', async () => {
    bench.renew(280);
    // Stripes of half a metre. Each plane has a map of its own, and so cards of its own.
    const planes = Array.from({ length: 12 }, (_, i) => {
      const body = place(bench.world, { kind: 'plane', size: [4, 4] }, { position: [8 * i, 0, 0] });
      return paint(body, { color: [1, 1, 1], specular: 0, colorMap: repeated({ ...STRIPES }, 4) });
    });
    planes.forEach((body, slot) => bench.set(slot, body));
    async function contrasts() {
      const hits = [0, 11].flatMap((slot) =>
        [0.35, 0.85].map((x) => ({ slot, point: [8 * slot + x, 0.6 * VOXEL, 0], normal: [0, 1, 0] })),
      );
      const [a, b, c, d] = (await bench.look(hits)).map(({ albedo }) => albedo[0]);
      return [a - b > 0.9, c - d > 0.9];
    }
    for (const [eye, sharp] of [
      [
        [0, 1, 0],
        [true, false],
      ],
      [
        [88, 1, 0],
        [false, true],
      ],
    ]) {
      bench.update(eye);
      await bench.finish({ eye });
      expect(await contrasts()).to.eql(sharp);
      expect(bench.cards.stats.pages).to.be.at.most(280);
    }
    expect(bench.warnings).to.have.length(1);
    expect(bench.warnings[0]).to.contain('no room for the cards');
  });

  it('give up on the sets that do not fit at any size, and still come to rest', async () => {
    bench.renew(24);
    for (let slot = 0; slot < 8; slot++)
      bench.set(slot, place(bench.world, meshOf(boxTriangles([0, 0, 0], [1, 1, 1]))));
    await bench.finish();
    expect(bench.cards.usable).to.equal(true);
    expect(bench.cards.stats.pages).to.equal(24);
    expect(bench.warnings).to.have.length(1);
  });
});
