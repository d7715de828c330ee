// Buffers and textures. They are filled through bindings that no draw uses, so filling one disturbs nothing.
import type { Records } from '../../raster/scene/resources.ts';
import { RECORD_ROW } from '../constants.ts';

/** WebGL2 promises 32 units. */
const SPARE_UNIT = 31;

/** What a shader's texture or uniform is given. */
export interface Binding {
  readonly handle: WebGLTexture | WebGLBuffer;
  readonly target: GLenum;
  /** Without it, a texture is filtered and clamped. */
  readonly sampler?: WebGLSampler;
}

/** By the names that the shaders give them. */
export type Bindings = Readonly<Record<string, Binding | undefined>>;

export interface Resource {
  readonly bytes: number;
  dispose(): void;
}

export const bytesOf = (resources: Set<Resource>): number => [...resources].reduce((sum, { bytes }) => sum + bytes, 0);

/** Asking for errors stalls the page, so it is done only after something was allocated. */
export const allocated = new WeakSet<WebGL2RenderingContext>();

export class GlBuffer implements Binding, Resource {
  readonly handle: WebGLBuffer;
  bytes = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly target: GLenum = gl.UNIFORM_BUFFER,
    private readonly usage: GLenum = gl.DYNAMIC_DRAW,
  ) {
    this.handle = gl.createBuffer();
  }

  /** Replaces its contents, or with a number, its size. Indices also become those of the vertex array that is bound. */
  fill(data: AllowSharedBufferSource | number): this {
    const { gl, target } = this;
    const bytes = typeof data === 'number' ? data : data.byteLength;
    if (bytes > this.bytes) allocated.add(gl);
    this.bytes = bytes;
    gl.bindBuffer(target, this.handle);
    gl.bufferData(target, data as AllowSharedBufferSource, this.usage);
    return this;
  }

  dispose(): void {
    this.gl.deleteBuffer(this.handle);
  }
}

export interface TextureShape {
  /** With these it is an array of textures. */
  readonly layers?: number;
  readonly levels?: number;
  /** Left out, it is that of a format of 32 bits, or of four half floats. */
  readonly texelBytes?: number;
}

export const fullMipCount = (width: number, height: number): number => 32 - Math.clz32(Math.max(width, height));

export class GlTexture implements Binding, Resource {
  readonly handle: WebGLTexture;
  readonly target: GLenum;
  readonly bytes: number;
  readonly levels: number;
  readonly layers: number | undefined;
  readonly #framebuffers = new Map<string, WebGLFramebuffer>();

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly format: GLenum,
    readonly width: number,
    readonly height: number,
    { layers, levels = 1, texelBytes = format === gl.RGBA16F ? 8 : 4 }: TextureShape = {},
  ) {
    const target = (this.target = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D);
    this.handle = gl.createTexture();
    this.levels = levels;
    this.layers = layers;
    this.bytes = Math.ceil(width * height * (layers ?? 1) * texelBytes * (levels > 1 ? 4 / 3 : 1));
    const filter = format === gl.RGBA32UI ? gl.NEAREST : gl.LINEAR;
    this.set(gl.TEXTURE_MIN_FILTER, levels > 1 ? gl.LINEAR_MIPMAP_LINEAR : filter)
      .set(gl.TEXTURE_MAG_FILTER, filter)
      .set(gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
      .set(gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (layers) gl.texStorage3D(target, levels, format, width, height, layers);
    else gl.texStorage2D(target, levels, format, width, height);
    allocated.add(gl);
  }

  /** Makes it the texture that the next calls of the context fill. */
  bind(): WebGL2RenderingContext {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + SPARE_UNIT);
    gl.bindTexture(this.target, this.handle);
    return gl;
  }

  set(parameter: GLenum, value: number): this {
    this.bind().texParameteri(this.target, parameter, value);
    return this;
  }

  /** Has the next draws fill a level. Of an array, each of these layers takes one of the shader's outputs. */
  drawTo(level = 0, layers = [0]): this {
    const { gl, handle } = this;
    const key = `${level} ${layers.join()}`;
    const known = this.#framebuffers.get(key);
    const framebuffer = known ?? gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, this.width >> level || 1, this.height >> level || 1);
    if (known) return this;
    this.#framebuffers.set(key, framebuffer);
    const isDepth = this.format === gl.DEPTH_COMPONENT32F;
    const attachments = layers.map((layer, i) => {
      const attachment = isDepth ? gl.DEPTH_ATTACHMENT : gl.COLOR_ATTACHMENT0 + i;
      if (this.target === gl.TEXTURE_2D)
        gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, this.target, handle, level);
      else gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, handle, level, layer);
      return attachment;
    });
    gl.drawBuffers(isDepth ? [gl.NONE] : attachments);
    return this;
  }

  dispose(): void {
    this.gl.deleteTexture(this.handle);
    for (const framebuffer of this.#framebuffers.values()) this.gl.deleteFramebuffer(framebuffer);
  }
}

/** Records for `recordAt` of base.wgsl. */
export class RecordTexture implements Records<GlTexture>, Resource {
  buffer!: GlTexture;
  bytes = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    bytes = 1,
  ) {
    this.reserve(bytes);
  }

  reserve(bytes: number): boolean {
    if (bytes <= this.bytes) return false;
    const { gl } = this;
    const rows = 2 ** Math.ceil(Math.log2(Math.ceil(bytes / 16 / RECORD_ROW)));
    this.buffer?.dispose();
    this.buffer = new GlTexture(gl, gl.RGBA32UI, RECORD_ROW, rows, { texelBytes: 16 });
    this.bytes = this.buffer.bytes;
    return true;
  }

  /** The range must be of whole texels. It is written `shift` texels further on. */
  write(data: Float32Array | Uint32Array, from: number, to: number, shift = 0): void {
    const gl = this.buffer.bind();
    const words = new Uint32Array(data.buffer, data.byteOffset);
    while (from < to) {
      const [texel, left] = [from / 4 + shift, (to - from) / 4];
      const x = texel % RECORD_ROW;
      const [width, rows] = [Math.min(left, RECORD_ROW - x), (!x && Math.floor(left / RECORD_ROW)) || 1];
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        (texel - x) / RECORD_ROW,
        width,
        rows,
        gl.RGBA_INTEGER,
        gl.UNSIGNED_INT,
        words,
        from,
      );
      from += 4 * width * rows;
    }
  }

  dispose(): void {
    this.buffer.dispose();
  }
}

/** The resources of one scene, counted, and freed together. */
export class Memory implements Resource {
  readonly owned = new Set<Resource>();

  get bytes(): number {
    return bytesOf(this.owned);
  }

  own<T extends Resource>(resource: T): T {
    this.owned.add(resource);
    return resource;
  }

  free(...resources: (Resource | null | undefined)[]): void {
    for (const resource of resources) if (resource && this.owned.delete(resource)) resource.dispose();
  }

  dispose(): void {
    this.free(...this.owned);
  }
}
