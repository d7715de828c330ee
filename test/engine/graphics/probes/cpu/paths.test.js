// One probe's light, against closed forms. No other probe takes part.
import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../engine/core/vec3.ts';
import * as job from '../../../../../engine/graphics/probes/cpu/job.ts';
import { Meter } from '../../../../../engine/graphics/probes/cpu/measure.ts';
import { Paths } from '../../../../../engine/graphics/probes/cpu/paths.ts';
import { ProbeReader } from '../../../../../engine/graphics/probes/cpu/probe-reader.ts';
import { ProbeTable } from '../../../../../engine/graphics/probes/cpu/probe-table.ts';
import { seed } from '../../../../../engine/graphics/probes/cpu/random.ts';
import { SceneFeed } from '../../../../../engine/graphics/probes/cpu/scene-feed.ts';
import { TracedScene } from '../../../../../engine/graphics/probes/cpu/traced-scene.ts';
import { meshOfParts } from '../../../../../engine/world/mesh.ts';
import { World } from '../../../../../engine/world/world.ts';
import { expectClose } from '../../../../support/close.js';
import '../../../../support/console.js';
import { dice } from '../../../../support/random.js';
import { box, boxTriangles, meshOf, partOf } from '../../../rays/geometry.js';
import { grey, lambert, NO_SKY, put, putRoom, shine, skyOf } from './worlds.js';

const ORIGIN = [0, 0, 0];
const UP = [0, 1, 0];
const BALL = { kind: 'sphere', radius: 2 };
const SHEET = { kind: 'plane', size: [2000, 2000] };
const WHITE_SKY = skyOf(grey(1));

const imageOf = (...texels) => ({
  kind: 'levels',
  format: 'rgba8unorm',
  width: texels.length,
  height: 1,
  levels: [Uint8Array.from(texels.flat())],
});

describe('the paths of a probe that the CPU traces', () => {
  let world, feed, scene, paths, meter;

  beforeEach(() => {
    world = new World();
    feed = new SceneFeed(world, async () => null);
    scene = new TracedScene();
    paths = new Paths(scene, new ProbeReader(new ProbeTable()));
    meter = new Meter(paths);
    seed(1);
  });
  afterEach(() => scene.dispose());

  async function flush(sky, point) {
    await feed.flush(sky, async (update) => paths.apply(structuredClone(update)));
    paths.favour(point, 1);
  }

  async function measure(sky, { point = ORIGIN, rays = 8192, guide = new Float32Array(job.MAP_TEXELS).fill(1) } = {}) {
    await flush(sky, point);
    return meter.measure(point, rays, guide).slice();
  }

  const termOf = (found, term, first = job.FOUND_HARMONICS) => [
    ...found.subarray(first + 3 * term, first + 3 * term + 3),
  ];
  const meanOf = async (sky, options) => termOf(await measure(sky, options), 0);

  /** What a white surface would show. */
  async function shown(sky, normal = UP) {
    await flush(sky, ORIGIN);
    return meter.irradianceAt(ORIGIN, normal).map((value) => value / Math.PI);
  }

  it('bring every bounce of a glowing room, however they are guided', async () => {
    putRoom(world, [4, 3, 4], 0.2, lambert(0.8, { emissive: [1, 2, 0] }));
    const roll = dice(3);
    const guide = Float32Array.from({ length: job.MAP_TEXELS }, () => roll.between(0.4, 2));
    expectClose(await meanOf(NO_SKY, { guide }), [5, 10, 0], 0.3);
    expectClose(await shown(NO_SKY), [5, 10, 0], 0.3);
  });

  // The middle of a ball sees all its wall alike, and the wall gets the lamps' flux over 1 - albedo.
  const inBall = (flux, albedo) => (albedo * flux) / (1 - albedo) / (4 * Math.PI * BALL.radius ** 2) / Math.PI;

  it('find the light of a lamp that is 2 cm from a wall, with little noise', async () => {
    put(world, BALL, lambert(0.2, { doubleSided: true }));
    shine(world, [1.98, 0, 0], { intensity: 10 });
    const found = await measure(NO_SKY, { rays: 1024 });
    const wanted = inBall(40 * Math.PI, 0.2);
    expectClose(termOf(found, 0), grey(wanted), 0.06 * wanted);
    expect(found[job.FOUND_VARIANCE] / wanted ** 2).to.be.below(2);
  });

  it('find that of a narrow spot, from its side of the room', async () => {
    put(world, BALL, lambert(0.1, { doubleSided: true }));
    shine(world, [0, 0.5, 0], { type: 'spot', direction: [0, -1, 0], angle: 2, innerAngle: 1.999, intensity: 5000 });
    const found = await measure(NO_SKY, { rays: 1024 });
    const wanted = inBall(5000 * 2 * Math.PI * (1 - Math.cos(Math.PI / 90)), 0.1);
    expectClose(termOf(found, 0), grey(wanted), 0.04 * wanted);
    expect(termOf(found, 2)[0] / wanted).to.be.within(-0.95, -0.85);
  });

  it('add up a hundred lamps, and let those without shadows through a shade', async () => {
    const roll = dice(5);
    put(world, BALL, lambert(0.5, { doubleSided: true }));
    let flux = 0;
    for (let i = 0; i < 100; i++) {
      const [position, intensity, shadows] = [roll.vector(-1, 1), roll.between(0, 2), i % 2 === 0];
      shine(world, position, { intensity, shadows });
      if (i < 20) put(world, { kind: 'sphere', radius: 0.01 }, lambert(0), { position, flags: { gi: false } });
      if (i >= 20 || !shadows) flux += 4 * Math.PI * intensity;
    }
    expectClose(await meanOf(NO_SKY, { rays: 16384 }), grey(inBall(flux, 0.5)), 0.025 * inBall(flux, 0.5));
  });

  it('bring the sunlight that the ground bounces, unless the ground is shaded or has gi="off"', async () => {
    const ground = put(world, SHEET, lambert(0.5), { position: [0, -1, 0] });
    shine(world, ORIGIN, { type: 'directional', direction: [0.6, -0.8, 0], intensity: Math.PI });
    expectClose(await shown(NO_SKY, [0, -1, 0]), grey(0.4), 0.002);
    const roof = put(world, SHEET, lambert(0), { position: [0, 1, 0], flags: { gi: false } });
    expectClose(await shown(NO_SKY, [0, -1, 0]), grey(0), 0.002);
    roof.dispose();
    ground.flags = { ...ground.flags, gi: false };
    expectClose(await shown(WHITE_SKY, [0, -1, 0]), grey(1), 0.002);
  });

  it('find a small emitter however it is turned, stretched and mirrored, and keep a strong one apart', async () => {
    const roll = dice(8);
    const triangle = [ORIGIN, [0.05, 0, 0], [0, 0.05, 0]];
    const body = put(world, meshOf([triangle]), lambert(0, { emissive: [1000, 500, 0] }));
    paths.leastGlow = 100;
    const seen = new Set();
    for (let i = 0; i < 12; i++) {
      Object.assign(body.node, { position: roll.direction(), rotation: roll.rotation(), scale: roll.scale() });
      const { matrix: m } = body.node;
      const [a, b, c] = triangle.map(([x, y]) =>
        vec3.normalize(
          [],
          [0, 1, 2].map((k) => m[k] * x + m[4 + k] * y + m[12 + k]),
        ),
      );
      // Van Oosterom and Strackee's solid angle. Its sign tells the side, which mirroring does not change.
      const angle =
        2 * Math.atan2(vec3.dot(a, vec3.cross([], b, c)), 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
      const wanted = Math.max(-angle * Math.sign(body.node.scale.reduce((x, y) => x * y)), 0) / (4 * Math.PI);
      const found = await measure(NO_SKY, { rays: 256 });
      seen.add(wanted > 0);
      expectClose(termOf(found, 0), [1000 * wanted, 500 * wanted, 0], 30 * wanted);
      expectClose(termOf(found, 0, job.FOUND_EMITTED), termOf(found, 0));
      expect(Math.max(...found.subarray(job.FOUND_MAP).filter((_, at) => at % 4 < 3))).to.equal(0);
    }
    expect(seen.size).to.equal(2);
  });

  it('take the colours of maps and vertices, part by part', async () => {
    const colorMap = { image: imageOf([255, 0, 0, 255], [0, 188, 0, 255]) };
    const faces = boxTriangles([-1, -1, -1], [1, 1, 1]);
    const plain = partOf(faces.slice(0, 4));
    const mapped = { ...partOf(faces.slice(4, 8)), uvs: [new Float32Array(24).fill(0.25, 0, 12).fill(0.75, 12)] };
    const painted = {
      ...partOf(faces.slice(8)),
      colors: new Float32Array(48).map((_, at) => [0.1, 0.2, 0.3, 1][at % 4]),
    };
    const unlit = (more) => lambert(1, { unlit: true, doubleSided: true, ...more });
    const body = put(world, meshOfParts([plain, mapped, painted]), [unlit(), unlit({ colorMap }), unlit()]);
    // One pair of faces is brought close, so that it is all that a surface sees.
    for (const [normal, scale, color] of [
      [[1, 0, 0], [0.01, 9, 9], grey(1)],
      [
        [0, -1, 0],
        [9, 0.01, 9],
        [1, 0, 0],
      ],
      [
        [0, 1, 0],
        [9, 0.01, 9],
        [0, 0.503, 0],
      ],
      [
        [0, 0, 1],
        [9, 9, 0.01],
        [0.1, 0.2, 0.3],
      ],
    ]) {
      body.node.scale = scale;
      expectClose(await shown(NO_SKY, normal), color, 0.015);
    }
  });

  it('go through glass, blended surfaces and the holes of a cut-out', async () => {
    const roof = put(world, SHEET, lambert(0), { position: [0, 1, 0] });
    const colorMap = { image: imageOf([0, 0, 0, 255], [0, 0, 0, 0]) };
    for (const [material, passed] of [
      [lambert(0), grey(0)],
      [lambert(1, { color: [1, 0.5, 0], transmission: 1 }), [1, 0.5, 0]],
      [lambert(0, { alphaMode: 'blend', opacity: 0.25 }), grey(0.75)],
      [lambert(0, { alphaMode: 'mask', colorMap }), grey(0.5)],
    ]) {
      roof.materials = [material];
      expectClose(await shown(WHITE_SKY), passed, 0.02);
    }
  });

  it('are turned by a mirror', async () => {
    put(world, SHEET, lambert(0.9, { metalness: 1, roughness: 0 }), { position: [0, -1, 0] });
    put(world, box(1, 2000, 2000), lambert(0, { emissive: grey(1) }), { position: [1.5, 0, 0] });
    // The mirror doubles the wall, which so fills the half of the sphere in front and none of that behind.
    expect((await shown(NO_SKY, [-1, 0, 0]))[0]).to.be.below(0.7 * (await shown(NO_SKY, [1, 0, 0]))[0] - 0.4);
  });

  it('find the sun of a panorama, which is one pixel, where the sky has been turned to', async () => {
    const [width, height] = [256, 128];
    const data = new Float32Array(3 * width * height).fill(0.5);
    // It is on the horizon at -Z, and a quarter turn about Y takes that to -X.
    data[3 * (width * 64 + 128)] += Math.PI / (Math.PI / height) ** 2;
    const sky = { width, height, data };
    expectClose(await shown(skyOf(sky, 2), [0, 0, -1]), [3, 1, 1], 0.05);
    expectClose(await shown(skyOf(sky, 2, 90), [-1, 0, 0]), [3, 1, 1], 0.05);
    expectClose(await shown(skyOf(sky, 2, 90), [1, 0, 0]), grey(1), 0.05);
    expectClose(await meanOf(skyOf(sky), { rays: 256 }), [0.75, 0.5, 0.5], 0.03);
  });

  it('are as good 1,000 km from the origin', async () => {
    const point = [1e6, 300, -1e6];
    putRoom(world, [4, 3, 4], 0.05, lambert(0.5, { emissive: grey(1) }), point);
    expectClose(await meanOf(skyOf(grey(100)), { point }), grey(2), 0.05);
  });

  it('forget the meshes and images that no body has any more', async () => {
    const updates = [];
    const send = async (update) => updates.push(update);
    const material = lambert(1, { colorMap: { image: imageOf([1, 2, 3, 4]) } });
    const [mesh, other] = [0, 1].map(() => meshOf(boxTriangles(ORIGIN, [1, 1, 1])));
    const bodies = [put(world, mesh, material), put(world, mesh, material)];
    await feed.flush(NO_SKY, send);
    bodies[0].geometry = other;
    await feed.flush(NO_SKY, send);
    for (const body of bodies) body.dispose();
    await feed.flush(NO_SKY, send);
    expect(updates.map(({ assets, removedAssets }) => [assets.length, removedAssets.length])).to.deep.equal([
      [2, 0],
      [1, 0],
      [0, 3],
    ]);
    expect(feed.triangles).to.equal(0);
  });
});
