import { expect } from '@open-wc/testing';
import { decodeImage } from '../../../../../engine/assets/decode-image.ts';
import { quatFromAngles } from '../../../../../engine/core/quat.ts';
import { DEFAULT_LOOK } from '../../../../../engine/graphics/look.ts';
import { DEFAULT_MATERIAL } from '../../../../../engine/graphics/materials/material.ts';
import { conditionsOf, staleness } from '../../../../../engine/graphics/probes/saved/conditions.ts';
import { Body, DEFAULT_BODY_FLAGS } from '../../../../../engine/world/body.ts';
import { Light } from '../../../../../engine/world/light.ts';
import { meshOfParts } from '../../../../../engine/world/mesh.ts';
import { WorldNode } from '../../../../../engine/world/node.ts';
import { World } from '../../../../../engine/world/world.ts';
import { fixtureUrl } from '../../../../support/gltf.js';
import { drawnImage } from '../../../../support/images.js';
import { dice } from '../../../../support/random.js';

const triangle = (fields) =>
  meshOfParts([{ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), indices: Uint32Array.of(0, 1, 2), ...fields }]);

const panorama = (valueAt) => ({
  width: 32,
  height: 16,
  data: Float32Array.from({ length: 1536 }, (_, i) => valueAt(i)),
});

/** The conditions of a small scene, with these changes. */
function conditionsWith({ body, material, flags, light, look, lattice, at = [1, 2, 3], turn = 20, more } = {}) {
  const world = new World();
  const node = (position) => Object.assign(new WorldNode(), { parent: world, position });
  more?.(node);
  new Body(Object.assign(node(at), { rotation: quatFromAngles([0, turn, 0]) }), {
    geometry: triangle(),
    materials: [{ ...DEFAULT_MATERIAL, ...material }],
    flags: { ...DEFAULT_BODY_FLAGS, ...flags },
    ...body,
  });
  new Light(node(light?.at ?? [0, 2, 0]), { type: 'spot', ...light });
  return conditionsOf(world, { ...DEFAULT_LOOK, ...look }, { spacing: null, cascades: null, ...lattice });
}

const stalenessOf = async (saved, now) => staleness(await conditionsWith(saved), await conditionsWith(now));

const decoded = (bytes, formats = []) => decodeImage(bytes, new AbortController().signal, async () => formats);
const textured = (image, more) => ({ material: { colorMap: { image, ...more } } });
const filled = (fillStyle) => drawnImage(4, 4, (pen) => Object.assign(pen, { fillStyle }).fillRect(0, 0, 4, 4));

describe('what saved light depends on', () => {
  it('names each kind of change', async () => {
    const changes = {
      'other geometry or materials': [
        { at: [1, 2.001, 3] },
        { turn: 20.1 },
        { body: { geometry: { kind: 'sphere', radius: 1 } } },
        { body: { geometry: triangle({ positions: Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0) }) } },
        { body: { geometry: triangle({ indices: Uint32Array.of(0, 2, 1) }) } },
        { body: { geometry: triangle({ colors: new Float32Array(12) }) } },
        { body: { geometry: triangle({ uvs: [new Float32Array(6)] }) } },
        ...[{ color: [0.8, 0.81, 0.8] }, { emissive: [0, 0, 1e-4] }, { alphaMode: 'blend' }, { doubleSided: true }].map(
          (material) => ({ material }),
        ),
        { material: { attenuationDistance: 2 } },
        ...['gi', 'shadows', 'visible'].map((flag) => ({ flags: { [flag]: false } })),
      ],
      'other lights': [
        ...[{ at: [0, 2, 0.001] }, { type: 'point' }, { intensity: 1.01 }, { intensity: 0 }, { color: [1, 0.9, 1] }],
        ...[{ direction: [0, -1, 0] }, { range: 50 }, { angle: 44 }, { shadows: false }],
      ].map((light) => ({ light })),
      'another sky': [{ sky: [1, 1, 1] }, { skyIntensity: 1.05 }, { skyIntensity: 0 }, { skyRotation: 90 }].map(
        (look) => ({ look }),
      ),
      'spacing="auto"': [{ lattice: { spacing: 0.5 } }],
      'cascades="auto"': [{ lattice: { cascades: 1 } }],
    };
    for (const [message, cases] of Object.entries(changes))
      for (const [i, change] of cases.entries()) expect(await stalenessOf({}, change), `case ${i}`).to.equal(message);
  });

  it('ignores what does not change the light, and last bits', async () => {
    const box = { geometry: { kind: 'box', size: [1, 1, 1] } };
    const same = [
      { material: { name: 'oak', color: [0.8 + 1e-15, 0.8, 0.8] } },
      { turn: 380 },
      { flags: { acoustics: false, collision: false } },
      { light: { color: [0.5, 0.5, 0.5], intensity: 2 } },
      { look: { exposure: 3, view: 'albedo', fog: 5, background: [0, 0, 0], skyRotation: 360 } },
      { more: (node) => new Body(Object.assign(node([0, 0, 0]), { hidden: true }), box) },
      { more: (node) => new Light(node([0, 0, 0]), { intensity: 0 }) },
    ];
    for (const [i, change] of same.entries()) expect(await stalenessOf({}, change), `case ${i}`).to.equal(null);
    expect(await stalenessOf({ look: { skyIntensity: 0 } }, { look: { sky: [0, 0, 0] } })).to.equal(null);
  });

  it('keeps dynamic bodies apart', async () => {
    const [here, there] = await Promise.all(
      [0, 1].map((x) => conditionsWith({ flags: { dynamic: true }, at: [x, 0, 0] })),
    );
    expect([staleness(here, there), here.moving === there.moving]).to.deep.equal([null, false]);
  });

  it('knows an image by its file, whatever that was decoded to', async () => {
    const ktx2 = new Uint8Array(await (await fetch(fixtureUrl('quadrants-uastc.ktx2'))).arrayBuffer());
    const [plain, blocks] = [await decoded(ktx2), await decoded(ktx2, ['bc7-rgba-unorm'])];
    const [red, blue] = [await decoded(await filled('red')), await decoded(await filled('blue'))];
    expect(plain.format).not.to.equal(blocks.format);
    expect(await stalenessOf(textured(plain), textured(blocks))).to.equal(null);
    expect(await stalenessOf(textured(red), textured(await decoded(await filled('red'))))).to.equal(null);
    for (const other of [{}, textured(blue), textured(red, { transform: [2, 0, 0, 0, 2, 0] })])
      expect(await stalenessOf(textured(red), other)).to.equal('other geometry or materials');
  });

  it("takes a panorama for the same despite a decoder's noise, and not with a spot more", async () => {
    const roll = dice(1);
    const skyOf = (valueAt) => ({ look: { sky: panorama(valueAt) } });
    const exact = skyOf((i) => 1 + (i % 7));
    expect(
      await stalenessOf(
        exact,
        skyOf((i) => (1 + (i % 7)) * roll.between(0.995, 1.005)),
      ),
    ).to.equal(null);
    expect(
      await stalenessOf(
        exact,
        skyOf((i) => 1 + (i % 7) + (i === 300)),
      ),
    ).to.equal('another sky');
  });
});
