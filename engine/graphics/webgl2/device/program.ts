import type { Bindings } from './resources.ts';

/** A pair of shaders, which may take a while to compile. */
export class Program {
  readonly handle: WebGLProgram;
  /** Set while it is compiled in the background. Drawing with it meanwhile stalls the page until that ends. */
  compiling: Promise<void> | null = null;

  /** The names of its textures and of its uniforms, by the place that each is bound to. */
  #slots: [textures: string[], uniforms: string[]] | undefined;
  readonly #shaders: WebGLShader[];

  /** `captured` names the outputs that transform feedback keeps. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    sources: readonly [vertex: string, fragment: string],
    captured: string[] = [],
  ) {
    const handle = (this.handle = gl.createProgram());
    this.#shaders = sources.map((source, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    });
    gl.transformFeedbackVaryings(handle, captured, gl.INTERLEAVED_ATTRIBS);
    gl.linkProgram(handle);
    const parallel = gl.getExtension('KHR_parallel_shader_compile');
    if (parallel)
      this.compiling = until(() => gl.getProgramParameter(handle, parallel.COMPLETION_STATUS_KHR) !== false).then(
        () => void (this.compiling = null),
      );
  }

  /** Makes it the one that draws. Of several bindings of one name, the last counts. */
  use(...bindings: (Bindings | undefined)[]): void {
    const { gl } = this;
    this.#slots ??= this.#assignSlots();
    gl.useProgram(this.handle);
    this.bind(Object.assign({}, ...bindings) as Bindings);
  }

  /** Replaces some of the bindings of the program that is in use. */
  bind(bindings: Bindings): void {
    const { gl } = this;
    this.#slots?.forEach((names, areUniforms) =>
      names.forEach((name, slot) => {
        const bound = bindings[name];
        if (!bound) return;
        if (areUniforms) return gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, bound.handle);
        gl.activeTexture(gl.TEXTURE0 + slot);
        gl.bindTexture(bound.target, bound.handle);
        gl.bindSampler(slot, bound.sampler ?? null);
      }),
    );
  }

  #assignSlots(): [string[], string[]] {
    const { gl, handle } = this;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      const log = this.#shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') || gl.getProgramInfoLog(handle);
      throw new Error(`a shader did not compile (${log?.trim()})`);
    }
    gl.useProgram(handle);
    const textures: string[] = [];
    for (let i = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) as number; i--;) {
      const { name } = gl.getActiveUniform(handle, i) as WebGLActiveInfo;
      // What has a location is in no block, and so is a texture.
      const location = gl.getUniformLocation(handle, name);
      if (location) gl.uniform1i(location, textures.push(name.slice(1)) - 1);
    }
    const length = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORM_BLOCKS) as number;
    const uniforms = Array.from({ length }, (_, i) => {
      gl.uniformBlockBinding(handle, i, i);
      return (gl.getActiveUniformBlockName(handle, i) as string).slice(1);
    });
    return [textures, uniforms];
  }
}

/** WebGL has no events for what it has finished, and changes its answers only between tasks. */
export async function until(isDone: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve));
  while (!isDone());
}
