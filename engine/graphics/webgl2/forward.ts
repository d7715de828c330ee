import { LIGHT_VIEWS } from '../look.ts';
import { BRIGHTEST } from '../raster/constants.ts';
import { FRAME } from '../raster/frame.ts';
import type { RasterFrame } from '../raster/raster-frame.ts';
import { ALPHA_MODES } from '../raster/scene/alpha.ts';
import type { Blend, Device, Recipe, State } from './device/device.ts';
import type { Constants } from './device/link.ts';
import type { Bindings } from './device/resources.ts';
import type { DrawList, Step } from './scene/draw-list.ts';
import type { Batch, Draw, Shading } from './scene/types.ts';

/** One of the ways in which the forward shader draws a batch. */
export interface Technique {
  /** What follows "plain" or "detailed" in the entry point's name. [Fragment] */
  readonly entry?: string;
  /** Without this it is opaque. */
  readonly blend?: Blend;
  /** [with no `blend`] */
  readonly writesDepth?: boolean;
  readonly culled?: GLenum;
  readonly constants?: Constants;
}

/** Takes these steps for the far side of a batch, if that is drawn, and then for its near side. */
export const farSideFirst = (gl: WebGL2RenderingContext, { style }: Batch, steps: readonly Technique[]): Technique[] =>
  (style.doubleSided ? [gl.FRONT, gl.BACK] : [gl.BACK]).flatMap((culled) => steps.map((step) => ({ ...step, culled })));

/** The forward pass's shader as one frame needs it. */
export class Forward<Frame extends RasterFrame = RasterFrame> {
  readonly #parts: string[];
  readonly #constants: Constants;
  readonly #bindings: Bindings;

  /** `putOff` is given the compiling of a shader, and returns whether the frame can do without it meanwhile. */
  constructor(
    private readonly device: Device,
    private readonly list: DrawList,
    readonly frame: Frame,
    private readonly shadings: readonly Shading[],
    private readonly putOff: (compiling: Promise<void>) => boolean,
  ) {
    this.#parts = shadings.flatMap(({ parts }) => parts);
    this.#constants = Object.assign({}, ...shadings.map(({ constants }) => constants)) as Constants;
    this.#bindings = Object.assign({}, ...shadings.map(({ bindings }) => bindings)) as Bindings;
  }

  /** The same with more laid over it. */
  with(shading: Shading): Forward<Frame> {
    return new Forward(this.device, this.list, this.frame, [...this.shadings, shading], this.putOff);
  }

  /** Draws each batch once for each of its techniques. */
  draw(draws: readonly Draw[], techniquesOf: (batch: Batch) => readonly Technique[]): void {
    const stepsOf = (batch: Batch): Step[] => techniquesOf(batch).flatMap((each) => this.#stepOf(batch, each));
    this.list.draw(draws, stepsOf, this.#bindings);
  }

  /** Whether a batch is drawn with its extensions, which it is if the shader has room for their maps. */
  extends({ extended }: Batch): boolean {
    return extended !== undefined && this.#essential.#hasRoomFor(extended);
  }

  /** Runs entry points that need no mesh. */
  fill(recipe: Recipe, state?: State, corners?: number): void {
    this.device.fill({ ...recipe, parts: this.#parts, constants: this.#constants }, this.#bindings, state, corners);
  }

  /** Clears the samples, and draws what is opaque and then the sky behind it. */
  drawOpaque(draws: readonly Draw[]): void {
    const { gl } = this.device;
    const { look, uniforms, color } = this.frame;
    const showsSky = LIGHT_VIEWS.includes(look.view) && look.view !== 'indirect';
    // A background of one colour is cleared to, which costs far less than drawing it. Fog may vary it.
    const flatAt = uniforms[FRAME.background + 3] ? FRAME.background : Array.isArray(look.sky) && FRAME.skyHorizon;
    const flat = showsSky && !Number(look.fog) && flatAt && [...uniforms.subarray(flatAt, flatAt + 3)];
    gl.depthMask(true);
    gl.clearBufferfv(gl.DEPTH, 0, [0]);
    gl.clearBufferfv(
      gl.COLOR,
      0,
      flat ? [...flat.map((x) => Math.min(x * color.preExposure, BRIGHTEST)), 1] : [0, 0, 0, 0],
    );
    this.draw(draws, () => [{}]);
    if (showsSky && !flat) this.fill({ fragment: 'background' }, { depth: gl.EQUAL });
  }

  /** For a view that is not shaded, and until the code for glass has arrived. */
  drawBlended(draws: readonly Draw[]): void {
    const { gl } = this.device;
    const over = [{ blend: [gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA] as const }];
    const isShaded = LIGHT_VIEWS.includes(this.frame.look.view);
    this.draw(draws, (batch) => (batch.style.coverage === 'glass' && !isShaded ? [{}] : farSideFirst(gl, batch, over)));
  }

  /** The same without what is optional. */
  get #essential(): Forward<Frame> {
    const kept = this.shadings.filter(({ isOptional }) => !isOptional);
    return new Forward(this.device, this.list, this.frame, kept, this.putOff);
  }

  #hasRoomFor({ bindings }: Shading): boolean {
    const { gl, mostTextures } = this.device;
    const textures = Object.values({ ...this.#bindings, ...bindings }).filter(
      (bound) => bound && bound.target !== gl.UNIFORM_BUFFER,
    );
    // One more holds the instances.
    return textures.length < mostTextures;
  }

  #stepOf(batch: Batch, technique: Technique): Step | [] {
    const { style } = batch;
    const isExtended = this.extends(batch);
    const own = (isExtended && batch.extended) || batch.maps;
    const { gl } = this.device;
    const { entry = 'Fragment', blend, culled = style.doubleSided ? 0 : gl.BACK } = technique;
    const prefix = style.details ? 'detailed' : 'plain';
    const isCutOut = !blend && style.details && batch.maps.isCutOut;
    const choosesSamples = isCutOut && this.device.choosesSamples;
    const program = this.device.program({
      parts: [...(this.#hasRoomFor(own) ? this : this.#essential).#parts, ...own.parts],
      vertex: `${prefix}Vertex`,
      fragment: choosesSamples ? 'cutOutFragment' : isCutOut ? 'ditheredCutOut' : prefix + entry,
      constants: {
        ...this.#constants,
        ...own.constants,
        ALPHA_MODE: ALPHA_MODES[style.alphaMode],
        UNLIT: Number(style.unlit),
        BLENDS: Number(Boolean(blend)),
        GLASS: Number(Boolean(blend) && style.coverage === 'glass'),
        HAS_SAMPLES: this.device.samples,
        ...technique.constants,
      },
    });
    if (program.compiling && this.putOff(program.compiling)) return [];
    const covers = !blend && style.alphaMode !== 'opaque';
    return {
      program,
      isExtended,
      culled,
      depth: gl.GEQUAL,
      writesDepth: technique.writesDepth ?? !blend,
      alphaToCoverage: covers && !choosesSamples,
      // Alpha then only covers samples, and the sky is hidden whatever it is.
      blend: covers ? [gl.ONE, gl.ZERO, gl.ZERO, gl.ZERO] : blend,
    };
  }
}
