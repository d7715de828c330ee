// What can be added to the drawing of a view.
import type { RendererHost } from '../backend.ts';
import type { Feature } from '../features.ts';
import type { ChosenLights } from '../lights/chosen-lights.ts';
import type { Look } from '../look.ts';
import type { RasterFrame } from '../raster/raster-frame.ts';
import type { ColorBuffer } from './color-buffer.ts';
import type { Device, Recipe } from './device/device.ts';
import type { Memory } from './device/resources.ts';
import type { Forward } from './forward.ts';
import type { Lights } from './lights/lights.ts';
import type { DrawList } from './scene/draw-list.ts';
import type { Draw, GlScene, Shading } from './scene/types.ts';

/** What all the views and render targets of a renderer share. */
export interface Context {
  readonly host: RendererHost;
  readonly device: Device;
  readonly memory: Memory;
  readonly scene: GlScene;
  readonly drawList: DrawList;
  readonly lights: Lights;
}

/** How a view's colour is shown: the shader, and the numbers of its one uniform, which has that name. */
export interface Output extends Pick<Recipe, 'parts' | 'fragment'> {
  readonly uniform: string;
  values(frame: Frame): number[];
}

/** One view of one picture. */
export interface Frame extends RasterFrame {
  readonly color: ColorBuffer;
  /** Whether it is the picture's first view. */
  readonly isFirst: boolean;
  readonly lights: ChosenLights;
  /** What is laid over the forward shader, in order, before each material's own. */
  readonly shadings: Shading[];
  /** These are drawn after what is opaque and the sky. */
  readonly overlays: ((forward: Forward<Frame>) => void)[];
  opaque: readonly Draw[];
  seeThrough: readonly Draw[];
  /** Draws `seeThrough`, in place of a plain blend. */
  drawSeeThrough?(forward: Forward<Frame>): void;
  output: Output;
}

/** Each view has an instance of its own. Its steps come in this order. */
export interface Effect {
  /** Whether it would improve the picture if that were drawn again. */
  readonly stale?: boolean;
  /** Before anything is culled. It may draw other render targets. */
  begin?(): void;
  /** Before the shadow maps are redrawn and the view is shaded. */
  prepare?(frame: Frame): void;
  /** When the view's colour is whole. */
  finish?(frame: Frame): void;
  /** Resolves when it has all that it needs for a whole picture. It never rejects. */
  prepared?(): Promise<unknown> | undefined;
  dispose?(): void;
}

export interface EffectType {
  readonly feature?: Feature;
  /** Whether a look has it. */
  when?(look: Look): boolean;
  create(context: Context): Effect;
}

/** The effects that a scene's tags have added. It is a system, which outlives any renderer. */
export class Effects extends Set<EffectType> {
  constructor() {
    super();
  }
}
