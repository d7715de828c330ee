// What a display needs of a graphics API. Nothing here names WebGPU, so that another back end can stand beside it.
import { messageOf } from '../core/errors.ts';
import type { Vec3Like } from '../core/vec3.ts';
import type { Scene } from '../scene/scene.ts';
import type { Exposure } from './exposure/exposure.ts';
import type { Features } from './features.ts';
import type { LazyParts } from './lazy-parts.ts';
import type { Look } from './look.ts';
import type { LevelFormat } from './materials/texture.ts';
import type { TimedGpu } from './pacing/timed-gpu.ts';
import type { RenderView } from './views/view.ts';
import type { Sight, Viewpoint } from './views/viewpoint.ts';

/** Takes a share of the device for one display. It is in the main bundle, so it leaves the rest to `load`. */
export type Backend = (host: RendererHost, onLost: (message: string) => void) => Connection;

export const BACKEND_NAMES = ['webgpu', 'webgl2'] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

export interface Connection {
  readonly kind: BackendName;
  /** Resolves if there is a device to draw with, and otherwise rejects as `load` would. */
  device(): Promise<unknown>;
  /**
   * Asks for the device and the renderer's code at once, and resolves to a maker of renderers. After a loss it gives a
   * new device. It rejects with a reason that a visitor can read, and with a `MissingCode` if the code did not arrive.
   */
  load(): Promise<() => Renderer>;
  /** Starts to fetch the code that draws textures, which a renderer would ask for a round trip later. */
  expectTextures?(): void;
  release?(): void;
}

export class MissingCode extends Error {}

/** For the `catch` of a renderer's `import`. */
export function missingRenderer(error: unknown): never {
  throw new MissingCode(`its renderer could not be loaded (${messageOf(error)})`);
}

/** What a renderer needs of its display. */
export interface RendererHost {
  readonly scene: Scene;
  readonly canvas: HTMLCanvasElement;
  /** A canvas under that one, for a back end that finds it taken by the other. */
  twin?: HTMLCanvasElement;
  /** Set once WebGL2 has taken the canvas. It gives the twin. */
  webGpuCanvas?: () => HTMLCanvasElement;
  /** The features to leave out. */
  readonly without: Features;
  /** Whether features are being left out in turn. Each frame must then be whole, to show whether the GPU accepts it. */
  readonly recovering: boolean;
  readonly lazyParts: LazyParts;
  /** Set while the scene has carved levels. `view` is relative to `origin`. */
  sightOf?: (view: Viewpoint, origin: Vec3Like) => Sight | undefined;
}

/** All that a render target is filled from, besides the world. */
export interface Picture {
  /** The first is the one that is metered, and that bounced light keeps its probes around. */
  readonly views: readonly RenderView[];
  readonly look: Look;
  /** The render target takes this size. What no viewport covers is black. */
  readonly width: number;
  readonly height: number;
}

/** A canvas or a texture. It has its own exposure, and keeps the history of each of its views. */
export interface RenderTarget {
  readonly exposure: Exposure;
  /** Whether a pass would improve the picture if it were drawn again. */
  readonly stale: boolean;
  /** Returns false, having given the GPU nothing, when the picture would be the same as the last. */
  draw(picture: Picture): boolean;
  /** Tone maps the last picture again if its exposure has changed since. Returns whether it did. */
  reexpose(): boolean;
  /** Asks for the code that a look needs, and frees what it does not need. */
  prepare(look: Look): void;
  /** Resolves when the passes have all that they need for a whole picture. It never rejects. */
  prepared(): Promise<unknown>;
  dispose(): void;
}

export interface Capture {
  width: number;
  height: number;
  /** Linear RGBA, top row first. */
  data: Float32Array;
}

/** Reads the last picture of a render target back. Each call gives the GPU its work before it returns. */
export interface TargetReader {
  /** The first view's radiance, before exposure. */
  readRadiance(): Promise<Capture>;
  /** All the views, exposed and tone mapped. */
  readPixels(): Promise<ImageData>;
}

/** Draws one world on one device. */
export interface Renderer extends TimedGpu {
  readonly kind: BackendName;
  /** The render target that shows on the host's canvas. */
  readonly canvas: RenderTarget;
  /** The compressed formats that textures may be given in, best first. */
  readonly blockFormats: LevelFormat[];
  readonly gpuBytes: number;
  /** How many the last view drew. */
  readonly triangles: number;
  /** Resolves when the device is lost. */
  readonly lost: Promise<unknown>;
  /** A render target that is a texture. */
  createTarget(): RenderTarget;
  /** Takes in the world's changes, as `draw` does. Returns a number that grows whenever the picture would show one. */
  sync(eye: Vec3Like): number;
  /** Frees what has left the world, and uploads nothing: for a scene that is not being drawn. */
  tidy(): void;
  /** Runs `work` at once. It rejects if the GPU refuses any call that `work` makes before it first waits. */
  checked<T>(work: () => T | Promise<T>): Promise<T>;
  /** Those that the scene has of the features that only some passes draw. */
  uses(): Features;
  /** Fetches the code that reads one of its render targets back. */
  reader(target: RenderTarget): Promise<TargetReader>;
  dispose(): void;
}
