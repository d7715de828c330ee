import { expect } from '@open-wc/testing';
import * as vec3 from '../../../../../../engine/core/vec3.ts';
import { DEFAULT_MATERIAL } from '../../../../../../engine/graphics/materials/material.ts';
import { meshOfParts } from '../../../../../../engine/world/mesh.ts';
import { expectClose } from '../../../../../support/close.js';
import { dice } from '../../../../../support/random.js';
import { box, place } from '../../../../rays/geometry.js';
import { Mask, useTracing } from './queries.js';

const PLANE = { kind: 'plane', size: [1, 1] };
const WHITE = [1, 1, 1];
const [RED, GREEN, BLUE, CLEAR] = [0xff0000ff, 0xff00ff00, 0xffff0000, 0x00ffffff];

const imageOf = (width, ...texels) => ({
  kind: 'levels',
  format: 'rgba8unorm',
  width,
  height: texels.length / width,
  levels: [new Uint8Array(Uint32Array.from(texels).buffer)],
});
const QUADRANTS = imageOf(2, RED, GREEN, BLUE, CLEAR);

const paint = (body, settings) => Object.assign(body, { materials: [{ ...DEFAULT_MATERIAL, ...settings }] });
/** Onto a unit plane, at these texture coordinates. */
const rayAt = (u, v, more) => ({ origin: [u - 0.5, 1, v - 0.5], direction: [0, -1, 0], ...more });
const CORNERS = [rayAt(0.25, 0.25), rayAt(0.75, 0.25), rayAt(0.25, 0.75), rayAt(0.75, 0.75)];

describe('the surface at a hit on the GPU', () => {
  const { gpu, trace } = useTracing();

  it('has its material, and the colours of its vertices', async () => {
    const { world, surface } = trace();
    const positions = Float32Array.of(0, 0, 0, 0, 0, 1, 1, 0, 0);
    const colors = Float32Array.of(1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0);
    const body = place(world, meshOfParts([{ positions, colors, indices: Uint32Array.of(0, 1, 2) }]));
    const numbers = { roughness: 0.25, metalness: 0.5, specular: 0.75, transmission: 0.125 };
    paint(body, { ...numbers, color: [1, 1, 0.5], opacity: 0.5, alphaMode: 'blend', emissive: [1, 2, 3], ior: 3 });
    const [at] = await surface([rayAt(0.7, 0.8)]);
    expect(at).to.deep.include({ ...numbers, reflectance: 0.25, emission: [1, 2, 3], unlit: 0, doubleSided: 0 });
    expectClose(
      [...at.position, ...at.normal, ...at.color, at.opacity],
      [0.2, 0, 0.3, 0, 1, 0, 0.5, 0.3, 0.1, 0.4],
      1e-5,
    );
    paint(body, { opacity: 0.5, unlit: true, doubleSided: true });
    expect((await surface([rayAt(0.7, 0.8)]))[0]).to.include({ opacity: 1, unlit: 1, doubleSided: 1 });
  });

  it('has normals on the side that was hit, under a mirror and an uneven scale', async () => {
    const roll = dice(1);
    const { world, surface, closest } = trace();
    const scale = [-2, 1, 0.5];
    place(world, { kind: 'sphere', radius: 1 }, { scale });
    for (const side of [1, -1]) {
      const rays = Array.from({ length: 50 }, roll.direction).map((way) => ({
        origin: vec3.scale([], way, side > 0 ? 5 : 0),
        direction: vec3.scale([], way, -1),
      }));
      expect((await closest(rays)).map((hit) => hit.front)).to.eql(rays.map(() => side > 0));
      for (const { position, normal, facet } of await surface(rays)) {
        const gradient = position.map((value, axis) => (side * value) / scale[axis] ** 2);
        expectClose(normal, vec3.normalize([], gradient), 0.02);
        expect(vec3.dot(facet, normal)).to.be.above(0.95);
      }
    }
  });

  it('is where the ray met a box, from either side, though its triangle was found by formula', async () => {
    const roll = dice(3);
    const { world, surface, closest } = trace();
    place(world, box(1, 2, 3), { rotation: roll.rotation(), scale: [-1, 1, 1] });
    const rays = Array.from({ length: 400 }, roll.direction).map((direction, i) => ({
      origin: vec3.addScaled([], roll.vector(-0.25, 0.25), direction, i % 2 ? -5 : 0),
      direction,
    }));
    const hits = await closest(rays);
    expect(new Set(hits.map((hit) => hit.triangle)).size).to.equal(12);
    (await surface(rays)).forEach(({ position, facet }, i) => {
      const { origin, direction } = rays[i];
      expectClose(position, vec3.addScaled([], origin, direction, hits[i].distance), 1e-5);
      expect([hits[i].front, vec3.dot(facet, direction) < 0]).to.eql([i % 2 === 1, true]);
    });
  });

  it('has a margin that keeps a ray off the triangle it leaves, at any size and place', async () => {
    const roll = dice(2);
    const { world, surface, any } = trace();
    const { node } = place(world, box(1, 1, 1), { rotation: roll.rotation() });
    for (const [size, away] of [1e-3, 1, 500].flatMap((size) => [0, 300].map((away) => [size, away * size]))) {
      Object.assign(node, { scale: [size, size / 10, size], position: [away, 0, 0] });
      const rays = Array.from({ length: 500 }, roll.direction).map((direction) => ({
        origin: vec3.addScaled([], node.position, direction, -2 * size),
        direction,
      }));
      const leaving = (await surface(rays)).map(({ position, facet, margin }) => ({
        origin: vec3.addScaled([], position, facet, margin),
        direction: vec3.addScaled([], facet, roll.direction(), 1),
      }));
      expect(await any(leaving), `size ${size} at ${away}`).not.to.include(true);
    }
  });

  it('reads each map, with its filter, transform and wrapping', async () => {
    const { world, surface } = trace();
    const body = place(world, PLANE);
    const colorsWith = async (map, rays) => {
      paint(body, { color: WHITE, colorMap: { image: QUADRANTS, ...map } });
      return (await surface(rays)).flatMap(({ color }) => color);
    };
    expectClose(await colorsWith({}, CORNERS), [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1], 1e-3);
    expectClose(await colorsWith({}, [rayAt(0.375, 0.25), rayAt(0.125, 0.25)]), [0.75, 0.25, 0, 0.75, 0.25, 0], 1e-3);
    expectClose(await colorsWith({ pixelated: true }, [rayAt(0.45, 0.45)]), [1, 0, 0], 1e-3);
    const wraps = {
      repeat: [1, 0, 0, 0, 1, 0],
      'mirror-repeat': [0, 1, 0, 1, 0, 0],
      'clamp-to-edge': [1, 0, 0, 1, 0, 0],
    };
    for (const [wrap, expected] of Object.entries(wraps)) {
      const map = { wrap: [wrap, 'repeat'], transform: [1, 0, -3, 0, 1, 1] };
      expectClose(await colorsWith(map, CORNERS.slice(0, 2)), expected, 1e-3, wrap);
    }

    const map = { image: imageOf(1, 0xff4080ff) };
    paint(body, { emissive: [2, 2, 2], emissiveMap: map, metalRoughMap: map, roughness: 1, metalness: 1 });
    const [{ emission, roughness, metalness }] = await surface([CORNERS[0]]);
    expectClose([...emission, roughness, metalness], [2, 0.4317, 0.1025, 128 / 255, 64 / 255], 2e-3);
  });

  it("bends its normal by a map, whose green is the image's up, with tangents or without", async () => {
    const { world, traced, surface } = trace();
    const body = paint(place(world, PLANE), { normalMap: { image: imageOf(1, 0xffd4aad4) } });
    traced.update();
    const [{ primitive }] = traced.instances;
    const tangents = Float32Array.from({ length: 16 }, (_, i) => [1, 0, 0, 1][i % 4]);
    for (const geometry of [PLANE, meshOfParts([{ ...primitive, tangents }])]) {
      for (const mirror of [1, -1]) {
        Object.assign(body, { geometry }).node.scale = [mirror, 1, 1];
        expectClose((await surface([CORNERS[0]]))[0].normal, [(mirror * 2) / 3, 2 / 3, -1 / 3], 0.01);
      }
    }
  });

  it('reads a compressed image', async function () {
    if (!gpu.device.features.has('texture-compression-astc')) this.skip();
    // A block of one colour: its header, then 16 bits for each channel.
    const block = Uint16Array.of(0xfdfc, 0xffff, 0xffff, 0xffff, 0, 0xffff, 0xffff, 0xffff);
    const image = {
      kind: 'levels',
      format: 'astc-4x4-unorm',
      width: 4,
      height: 4,
      levels: [new Uint8Array(block.buffer)],
    };
    const { world, surface } = trace();
    paint(place(world, PLANE), { color: WHITE, colorMap: { image } });
    expectClose((await surface([CORNERS[0]]))[0].color, [0, 1, 1], 0.01);
  });

  it('copies images at a capped size, and only while a holder asks for materials', async () => {
    const { world, traced, surface } = trace(undefined, {});
    const wide = imageOf(8192, ...Array.from({ length: 8192 * 2 }, (_, i) => (i % 2 ? RED : BLUE)));
    paint(place(world, PLANE), { color: WHITE, colorMap: { image: wide } });
    const color = async () => (await surface([CORNERS[0]]))[0].color;
    expect(await color()).to.eql(WHITE);
    const { bytes } = traced;
    const other = trace(world);
    expectClose(await color(), [0.5, 0, 0.5], 0.02);
    expect(traced.bytes - bytes).to.be.within(4000, 4096);
    other.release();
    expect(await color()).to.eql(WHITE);
    expect(traced.bytes).to.equal(bytes);
  });

  it('lets rays through masked texels, even to a face in the same plane', async () => {
    const { world, closest, any, through } = trace();
    const masked = { alphaMode: 'mask', colorMap: { image: QUADRANTS } };
    const bodies = [0, -1, -2].map((y) => paint(place(world, PLANE, { position: [0, y, 0] }), masked));
    expect((await closest(CORNERS)).map((hit) => hit?.body)).to.eql([bodies[0], bodies[0], bodies[0], undefined]);
    expect(await any(CORNERS)).to.eql([true, true, true, false]);
    expect((await through(CORNERS)).map(([red]) => red)).to.eql([0, 0, 0, 1]);
    const wall = place(world, PLANE, { position: [0, -1, 0] });
    expect((await closest(CORNERS))[3].body).to.equal(wall);
  });

  it('dims a shadow ray once for each pane of glass and each blended surface', async () => {
    const { world, closest, any, through } = trace();
    paint(place(world, PLANE), { color: [1, 0.5, 0.25], transmission: 0.5 });
    paint(place(world, PLANE, { position: [0, -1, 0] }), { alphaMode: 'blend', opacity: 0.75 });
    const floor = place(world, PLANE, { position: [0, -2, 0] });
    // The middle of a plane is on the edge between its triangles.
    for (const ray of [rayAt(0.5, 0.5), rayAt(0.1, 0.3)]) {
      const passed = await through([1.5, 2.5, 3.5].map((far) => ({ ...ray, far })));
      expectClose(passed.flat(), [0.48, 0.24, 0.12, 0.12, 0.06, 0.03, 0, 0, 0], 1e-6);
      expect(await any([0, Mask.Opaque].map((mask) => ({ ...ray, far: 2.5, mask })))).to.eql([true, false]);
      expect((await closest([{ ...ray, mask: Mask.Opaque }]))[0].body).to.equal(floor);
    }
  });
});
