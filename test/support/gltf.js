// Tiny glTF files, built in code.

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const COMPONENTS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const blobUrl = (...parts) => URL.createObjectURL(new Blob(parts));

export const fixtureUrl = (name) => new URL(`../fixtures/${name}`, import.meta.url).href;

export class GltfBuilder {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }] };
  bytes = [];

  /** Appends to one of the file's lists, and returns the index. */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  use(...extensions) {
    for (const name of extensions) this.add('extensionsUsed', name);
  }

  view(array, fields) {
    const byteOffset = this.bytes.length;
    for (const byte of new Uint8Array(array.buffer)) this.bytes.push(byte);
    while (this.bytes.length % 4) this.bytes.push(0);
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: array.byteLength, ...fields });
  }

  /** A plain array is stored as floats. */
  accessor(type, values, fields) {
    const array = Array.isArray(values) ? Float32Array.from(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / COMPONENTS[type];
    return this.add('accessors', { bufferView: this.view(array), type, componentType, count, ...fields });
  }

  /** A square from -1 to 1 in XY that faces +Z, with a texture upright on it. Returns the primitive. */
  square(material) {
    return {
      attributes: {
        POSITION: this.accessor('VEC3', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]),
        NORMAL: this.accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1]),
        TEXCOORD_0: this.accessor('VEC2', [0, 1, 1, 1, 1, 0, 0, 0]),
      },
      indices: this.accessor('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)),
      material: material && this.add('materials', material),
    };
  }

  mesh(...primitives) {
    return this.add('meshes', { primitives });
  }

  /** Adds a node at the top of the scene. */
  place(node) {
    const index = this.add('nodes', node);
    this.json.scenes[0].nodes.push(index);
    return index;
  }

  /** An image given as bytes or by URL. Returns a material's reference to it. */
  texture(image, extension) {
    const source = this.add('images', typeof image === 'string' ? { uri: image } : { bufferView: this.view(image) });
    if (extension) this.use(extension);
    return { index: this.add('textures', extension ? { extensions: { [extension]: { source } } } : { source }) };
  }

  /** As JSON, with the buffer embedded unless it is given a URI. */
  text(uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...this.bytes))}`) {
    return JSON.stringify({ buffers: [{ uri, byteLength: this.bytes.length }], ...this.json });
  }

  glb() {
    const text = new TextEncoder().encode(
      JSON.stringify({ buffers: [{ byteLength: this.bytes.length }], ...this.json }),
    );
    const json = [...text, ...Array(-text.length & 3).fill(32)];
    const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
    return Uint8Array.from([
      ...words(0x46546c67, 2, 28 + json.length + this.bytes.length, json.length, 0x4e4f534a),
      ...json,
      ...words(this.bytes.length, 0x004e4942),
      ...this.bytes,
    ]);
  }

  url() {
    return blobUrl(this.glb());
  }
}

/** A file of one square. `material` may be a function of the builder. */
export function squareModel(material, node) {
  const file = new GltfBuilder();
  file.place({ mesh: file.mesh(file.square(typeof material === 'function' ? material(file) : material)), ...node });
  return file;
}

/** An image file of red and green over blue and white. */
export async function quadrantsImage(type = 'image/png', size = 32) {
  const canvas = new OffscreenCanvas(size, size);
  const context = canvas.getContext('2d');
  ['#f00', '#0f0', '#00f', '#fff'].forEach((color, index) => {
    context.fillStyle = color;
    context.fillRect(((index % 2) * size) / 2, ((index >> 1) * size) / 2, size / 2, size / 2);
  });
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}

/** The message with which a lease fails. */
export const failureOf = (lease) =>
  lease.value
    .then(
      () => 'it loaded',
      (error) => error.message,
    )
    .finally(lease.release);
