import { expect } from '@open-wc/testing';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import '../../support/console.js';
import { blobUrl, failureOf, fixtureUrl, quadrantsImage, squareModel } from '../../support/gltf.js';

const PAGE = '<!DOCTYPE html>\n<html><body>Not found</body></html>';
const POINTER = 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n';

/** A good file, spoiled by `edit(json, builder)`. */
const edited = (edit) => () => {
  const file = squareModel({ name: 'paint' });
  edit(file.json, file);
  return file.url();
};
const withBuffer = (uri) => () => blobUrl(squareModel().text(uri));
const primitiveOf = (json) => json.meshes[0].primitives[0];
const zeros = (file, type, componentType, count) => file.add('accessors', { type, componentType, count });

const corrupted = (name) => async () => {
  const bytes = new Uint8Array(await (await fetch(fixtureUrl(name))).arrayBuffer());
  return blobUrl(bytes.fill(0x55, 28 + new DataView(bytes.buffer).getUint32(12, true)));
};

const CASES = {
  'a missing file': [() => fixtureUrl('absent.glb'), /404/],
  'an empty file': [() => blobUrl(), /empty/],
  'an error page': [() => blobUrl(PAGE), /not a glTF model but an HTML page/],
  'a Git LFS pointer': [() => blobUrl(POINTER), /Git LFS pointer/],
  'an OBJ file': [() => blobUrl(`${'# '.repeat(80)}\nv 0 0 0\n`), /OBJ model/],
  'a file of comments': [() => blobUrl('# '.repeat(256)), /not a glTF model$/],
  'a zip': [() => blobUrl('PK\x03\x04rest'), /zip archive/],
  'a picture': [async () => blobUrl(await quadrantsImage()), /PNG image/],
  'other JSON': [() => blobUrl('{"a": 1}'), /not a glTF model/],
  'glTF 1': [edited((json) => (json.asset.version = '1.0')), /version 1\.0/],
  'a truncated GLB': [() => blobUrl(squareModel().glb().slice(0, -9)), /truncated/],
  'a GLB cut in its header': [() => blobUrl(squareModel().glb().slice(0, 9)), /truncated/],
  'truncated JSON': [() => blobUrl(squareModel().text().slice(0, -20)), /truncated/],
  'a missing buffer': [withBuffer(fixtureUrl('absent.bin')), /buffer ".*absent\.bin".*404/],
  'a truncated buffer': [withBuffer(blobUrl(new Uint8Array(8))), /buffer.*truncated/],
  'an error page for a buffer': [withBuffer(blobUrl(PAGE.repeat(9))), /buffer.*HTML page/],
  'a relative buffer in a blob': [withBuffer('scene.bin'), /"scene\.bin".*one \.glb/],
  'a required extension': [edited((json) => (json.extensionsRequired = ['ACME_fur'])), /requires.*ACME_fur/],
  'a node inside itself': [edited((json) => (json.nodes[0].children = [0])), /cycle/],
  'a cycle further down': [
    edited((json) => (json.nodes = [{ children: [1] }, { name: 'arm', children: [2] }, { children: [1] }])),
    /cycle: node 1 \("arm"\)/,
  ],
  'a child that is not there': [edited((json) => (json.nodes[0].children = [4])), /node 4.*out of range/],
  'a mesh that is not there': [edited((json) => (json.nodes[0].mesh = 4)), /mesh 4.*out of range/],
  'a material that is not there': [edited((json) => (primitiveOf(json).material = 4)), /material 4.*out of range/],
  'an index out of range': [
    edited((json, file) => (primitiveOf(json).indices = file.accessor('SCALAR', Uint16Array.of(0, 1, 4)))),
    /mesh 0 has the index 4, which is out of range/,
  ],
  'a NaN position': [
    edited(
      (json, file) => (primitiveOf(json).attributes.POSITION = file.accessor('VEC3', Array(12).fill(0).with(7, NaN))),
    ),
    /mesh 0 has a position that is NaN, at vertex 2/,
  ],
  'too few normals': [edited((json) => (json.accessors[1].count = 2)), /2 values of NORMAL for 4 vertices/],
  'a NaN translation': [edited((json) => (json.nodes[0].translation = [0, NaN, 0])), /translation of node 0/],
  'an accessor past its data': [edited((json) => (json.accessors[0].count = 5)), /accessor 0 runs past/],
  'a view past its buffer': [edited((json) => (json.bufferViews[0].byteOffset = 999)), /view 0 runs past/],
  'a field of the wrong shape': [edited((json) => (json.meshes[0].primitives = 3)), /not valid glTF/],
  'damaged Draco data': [corrupted('pyramid-draco.glb'), /draco.*damaged/],
  'damaged meshopt data': [corrupted('pyramid-meshopt.glb'), /meshopt.*damaged/],
  'too many triangles': [
    edited((json, file) => (primitiveOf(json).indices = zeros(file, 'SCALAR', 5121, 3e9))),
    /1,000,000,000 triangles or more, over the limit of 20,000,000/,
  ],
  'too many vertices': [
    edited(
      (json, file) => (json.meshes[0].primitives = [{ attributes: { POSITION: zeros(file, 'VEC3', 5126, 1e7) } }]),
    ),
    /vertices or more, over the limit of 9,000,000/,
  ],
  'too much data': [edited((_, file) => zeros(file, 'MAT4', 5126, 1e9)), /over the limit of 1024 MB/],
  'too many instances': [
    edited((json, file) => {
      json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(file, 'VEC3', 5126, 1e7) } } };
    }),
    /instances or more, over the limit/,
  ],
  'nodes nested too deep': [
    edited((json) => (json.nodes = [...Array.from({ length: 5000 }, (_, i) => ({ children: [i + 1] })), {}])),
    /nested nodes or more, over the limit/,
  ],
};

describe('a bad model', () => {
  for (const [name, [url, cause]] of Object.entries(CASES)) {
    it(`gives the cause for ${name}`, async () => expect(await failureOf(acquireModel(await url()))).to.match(cause));
  }

  it('is drawn without a missing texture, and says which', async () => {
    const lease = acquireModel(
      squareModel((file) => ({ emissiveTexture: file.texture(fixtureUrl('absent.png')) })).url(),
    );
    const { error, nodes } = await lease.value.finally(lease.release);
    expect(error).to.match(/absent\.png.*404/);
    expect(nodes[0].mesh.materials[0].emissiveMap).to.equal(undefined);
  });

  it('warns of an optional extension', async () => {
    const lease = acquireModel(edited((_, file) => file.use('KHR_materials_unlit', 'ACME_fur'))());
    const { warnings } = await lease.value.finally(lease.release);
    expect(warnings).to.deep.equal(['it is drawn without the unsupported extension ACME_fur']);
  });
});
