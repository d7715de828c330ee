import { expect } from '@open-wc/testing';
import { ModelInstance } from '../../../engine/assets/model-instance.ts';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { blobUrl, fixtureUrl, GltfBuilder, quadrantsImage, squareModel } from '../../support/gltf.js';
import { dice } from '../../support/random.js';

const SQUARE_BOUNDS = [-1, -1, 0, 1, 1, 0];

const leases = [];
function load(file, options) {
  leases.push(acquireModel(typeof file === 'string' ? file : file.url(), options));
  return leases.at(-1).value;
}
afterEach(() => leases.splice(0).forEach((lease) => lease.release()));

const drawn = (model) => model.nodes.flatMap(({ mesh }) => mesh ?? []);
const firstPrimitive = (model) => drawn(model)[0].mesh.primitives[0];
const materialOf = async (material) => drawn(await load(squareModel(material)))[0].materials[0];

describe('the ways a glTF file is saved', () => {
  const file = squareModel();
  const utf16 = (text) => Uint16Array.from(`\ufeff${text}`, (character) => character.charCodeAt(0));
  const urls = {
    GLB: () => file.url(),
    'GLB in a data: URL': () => `data:model/gltf-binary;base64,${btoa(String.fromCharCode(...file.glb()))}`,
    'JSON after a byte order mark': () => blobUrl(`\ufeff\r\n${file.text()}`),
    'UTF-16 JSON': () => blobUrl(utf16(file.text())),
    'JSON with a separate buffer': () => blobUrl(file.text(blobUrl(Uint8Array.from(file.bytes)))),
    'no scenes': () => blobUrl(JSON.stringify({ ...JSON.parse(file.text()), scenes: undefined })),
  };
  for (const [name, url] of Object.entries(urls)) {
    it(`reads ${name}`, async () => expect((await load(url())).bounds).to.deep.equal(SQUARE_BOUNDS));
  }

  for (const packing of ['draco', 'meshopt']) {
    it(`decodes ${packing}`, async () => {
      const model = await load(fixtureUrl(`pyramid-${packing}.glb`));
      expectClose(model.bounds, [-1, -1, 0, 1, 1, 0.5], 1e-3);
      expect(firstPrimitive(model).indices).to.have.length(12);
    });
  }
});

describe("a model's geometry", () => {
  it('has one mesh for all the nodes and holders that use it', async () => {
    const file = squareModel();
    file.place({ mesh: 0, translation: [5, 0, 0] });
    const url = file.url();
    const [model, again] = await Promise.all([load(url), load(url)]);
    expect(again).to.equal(model);
    expect(drawn(model)[1].mesh).to.equal(drawn(model)[0].mesh);
    expect(model.bounds).to.deep.equal([-1, -1, 0, 6, 1, 0]);
  });

  it('unrolls every primitive mode', async () => {
    const file = new GltfBuilder();
    const { attributes } = file.square();
    file.place({ mesh: file.mesh(...[0, 1, 2, 3, 4, 5, 6].map((mode) => ({ attributes, mode }))) });
    const { primitives } = drawn(await load(file))[0].mesh;
    expect(primitives.map(({ mode, indices }) => `${mode} ${indices.join('')}`)).to.deep.equal([
      'points 0123',
      'lines 0123',
      'lines 01122330',
      'lines 011223',
      'triangles 012',
      'triangles 012132',
      'triangles 012023',
    ]);
  });

  it('keeps only the vertices that a primitive uses, and pairs materials past an empty one', async () => {
    const file = new GltfBuilder();
    const POSITION = file.accessor('VEC3', [NaN, 99, 99, 0, 0, 0, 1, 0, 0, 0, 1, 0]);
    const indices = file.accessor('SCALAR', Uint8Array.of(3, 1, 2));
    const material = file.add('materials', { name: 'second' });
    file.place({ mesh: file.mesh({ attributes: {} }, { attributes: { POSITION }, indices, material }) });
    const model = await load(file);
    expect([...firstPrimitive(model).indices]).to.deep.equal([2, 0, 1]);
    expect(model.bounds).to.deep.equal([0, 0, 0, 1, 1, 0]);
    expect(drawn(model)[0].materials.map(({ name }) => name)).to.deep.equal(['second']);
  });

  it('reads quantised, interleaved and sparse data', async () => {
    const file = new GltfBuilder();
    const stored = Int16Array.of(7, 7, -32768, 0, 0, 7, 32767, 0, 0, 7, 0, 0, 0, 7);
    const POSITION = file.add('accessors', {
      bufferView: file.view(stored, { byteStride: 8 }),
      byteOffset: 4,
      type: 'VEC3',
      componentType: 5122,
      normalized: true,
      count: 3,
      sparse: {
        count: 1,
        indices: { bufferView: file.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: file.view(Int16Array.of(0, 32767, 0)) },
      },
    });
    const COLOR_0 = file.accessor('VEC3', Uint8Array.of(255, 0, 51, 0, 0, 0, 0, 0, 0), { normalized: true });
    file.place({ mesh: file.mesh({ attributes: { POSITION, COLOR_0 } }) });
    const { positions, colors } = firstPrimitive(await load(file));
    expectClose(positions, [-1, 0, 0, 1, 0, 0, 0, 1, 0]);
    expectClose(colors.subarray(0, 4), [1, 0, 0.2, 1], 1e-6);
  });

  it("applies a mesh's morph weights, or its node's", async () => {
    const file = new GltfBuilder();
    const targets = [{ POSITION: file.accessor('VEC3', [0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4]) }];
    const mesh = file.add('meshes', { primitives: [{ ...file.square(), targets }], weights: [0.25] });
    file.place({ mesh });
    file.place({ mesh, weights: [0.5] });
    expect(drawn(await load(file)).map(({ mesh }) => mesh.bounds[2])).to.deep.equal([1, 2]);
  });

  it("poses a skin by its joints, and not by the mesh's node", async () => {
    const file = new GltfBuilder();
    const square = file.square();
    square.attributes.JOINTS_0 = file.accessor('VEC4', new Uint8Array(16));
    square.attributes.WEIGHTS_0 = file.accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]);
    const joint = file.place({ translation: [0, 10, 0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
    const inverseBindMatrices = file.accessor('MAT4', mat4.compose([], [0, -3, 0], [0, 0, 0, 1], [1, 1, 1]));
    const skin = file.add('skins', { joints: [joint], inverseBindMatrices });
    file.place({ mesh: file.mesh(square), skin, translation: [100, 0, 0] });
    const model = await load(file);
    expectClose(new ModelInstance(model, new World()).bodies[0].bounds, [0, 6, -1, 0, 8, 1], 1e-6);
    expectClose(firstPrimitive(model).normals.subarray(0, 3), [1, 0, 0], 1e-6);
  });

  it('places GPU instances within their node', async () => {
    const file = squareModel(undefined, { translation: [0, 10, 0] });
    const attributes = {
      TRANSLATION: file.accessor('VEC3', [0, 0, 0, 5, 0, 0]),
      SCALE: file.accessor('VEC3', [1, 1, 1, 2, 2, 2]),
    };
    file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    const { bodies } = new ModelInstance(await load(file), new World());
    expect(bodies.map(({ bounds }) => bounds.join(' '))).to.deep.equal(['-1 9 0 1 11 0', '3 8 0 7 12 0']);
  });

  it('keeps node matrices that turn, mirror and flatten', async () => {
    const random = dice(3);
    const file = squareModel();
    const matrices = Array.from({ length: 60 }, (_, index) => {
      const scale = random.scale();
      if (index % 4 === 0) scale[index % 3] = 0;
      return mat4.compose([], random.vector(-5, 5), random.rotation(), scale);
    });
    for (const matrix of matrices) file.place({ matrix });
    const { nodes } = new ModelInstance(await load(file), new World());
    matrices.forEach((matrix, index) => expectClose(nodes[index + 1].matrix, matrix));
  });

  it('shades flat when no normal has a direction', async () => {
    const file = squareModel();
    file.json.meshes[0].primitives[0].attributes.NORMAL = file.accessor('VEC3', Array(12).fill(NaN));
    expect(firstPrimitive(await load(file)).normals).to.equal(undefined);
  });
});

describe("a model's materials and lights", () => {
  it("default to glTF's rough white metal", async () => {
    expect(await materialOf()).to.deep.include({ color: [1, 1, 1], roughness: 1, metalness: 1, alphaMode: 'opaque' });
  });

  it('take the material extensions', async () => {
    const extensions = {
      KHR_materials_emissive_strength: { emissiveStrength: 8 },
      KHR_materials_transmission: { transmissionFactor: 0.9 },
      KHR_materials_ior: { ior: 1.33 },
      KHR_materials_specular: { specularFactor: 0.5 },
      KHR_materials_unlit: {},
    };
    expect(await materialOf({ emissiveFactor: [1, 0.5, 0], extensions })).to.deep.include({
      emissive: [8, 4, 0],
      transmission: 0.9,
      ior: 1.33,
      specular: 0.5,
      unlit: true,
    });
  });

  it('convert specular-glossiness', async () => {
    const convert = (fields) => materialOf({ extensions: { KHR_materials_pbrSpecularGlossiness: fields } });
    const paint = { diffuseFactor: [1, 0, 0, 1], specularFactor: [0.04, 0.04, 0.04], glossinessFactor: 0.75 };
    expect(await convert(paint)).to.deep.include({ color: [1, 0, 0], metalness: 0, roughness: 0.25 });
    const gold = { diffuseFactor: [0, 0, 0, 1], specularFactor: [1, 0.75, 0.25] };
    expect(await convert(gold)).to.deep.include({ color: [1, 0.75, 0.25], metalness: 1 });

    const image = await quadrantsImage();
    const { metalRoughMap } = await materialOf((file) => ({
      extensions: {
        KHR_materials_pbrSpecularGlossiness: { glossinessFactor: 0.8, specularGlossinessTexture: file.texture(image) },
      },
    }));
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(metalRoughMap.image.bitmap, 0, 0);
    expect(context.getImageData(0, 0, 1, 1).data[1]).to.be.closeTo(0.2 * 255, 1);
  });

  it('read any set of texture coordinates', async () => {
    const image = await quadrantsImage();
    const file = squareModel((file) => ({ emissiveTexture: { ...file.texture(image), texCoord: 3 } }));
    file.json.meshes[0].primitives[0].attributes.TEXCOORD_3 = file.accessor('VEC2', Array(8).fill(0.25));
    const { mesh, materials } = drawn(await load(file))[0];
    expect(mesh.primitives[0].uvs[materials[0].emissiveMap.uvSet][0]).to.equal(0.25);
  });

  it('fall back to the plain image when the preferred one fails', async () => {
    const image = await quadrantsImage();
    const file = squareModel((file) => ({ emissiveTexture: file.texture(image) }));
    const source = file.add('images', { uri: blobUrl('not a picture') });
    file.json.textures[0].extensions = { EXT_texture_avif: { source } };
    const model = await load(file);
    expect(model.error).to.equal(null);
    expect(drawn(model)[0].materials[0].emissiveMap.image.bitmap.width).to.equal(32);
  });

  it('free their images with the last holder', async () => {
    const image = await quadrantsImage();
    const url = squareModel((file) => ({ emissiveTexture: file.texture(image) })).url();
    const [first, second] = [acquireModel(url), acquireModel(url)];
    const [{ bitmap }] = (await first.value).images;
    first.release();
    first.release();
    await second.value;
    expect(bitmap.width).to.equal(32);
    second.release();
    await second.value;
    expect(bitmap.width).to.equal(0);
  });

  it('include punctual lights', async () => {
    const file = new GltfBuilder();
    const spot = { innerConeAngle: Math.PI / 18, outerConeAngle: Math.PI / 6 };
    file.json.extensions = { KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 7, range: 3, spot }] } };
    file.place({ rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2], extensions: { KHR_lights_punctual: { light: 0 } } });
    const [light] = new ModelInstance(await load(file), new World()).lights;
    const { intensity, range, angle, innerAngle } = light.settings;
    expectClose([intensity, range, angle, innerAngle, ...light.worldDirection()], [7, 3, 30, 10, 0, -1, 0]);
  });
});
