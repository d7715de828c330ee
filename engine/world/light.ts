import { transformDirection } from '../core/mat4.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import { Attachment } from './attachment.ts';
import { Change } from './change.ts';
import type { WorldNode } from './node.ts';

export const LIGHT_TYPES = ['directional', 'point', 'spot'] as const;
export type LightType = (typeof LIGHT_TYPES)[number];

export interface LightSettings {
  readonly type: LightType;
  /** Linear. */
  readonly color: Readonly<Vec3>;
  /** As in glTF: a white Lambert surface facing a point light shows `intensity / (π d²)`. */
  readonly intensity: number;
  /** The way light travels, in the space of the node's parent; `null` for the node's own -Z. */
  readonly direction: Readonly<Vec3> | null;
  /** Metres at which a point or spot light has faded to nothing. */
  readonly range: number;
  /** A spot's degrees from its axis to its edge. */
  readonly angle: number;
  /** Degrees from the axis at which a spot begins to fade. */
  readonly innerAngle: number;
  /** The source's size: metres for a point or spot light, and degrees for a sun. */
  readonly radius: number;
  readonly shadows: boolean;
  /** @internal A model's own light, whose strength the page did not choose. */
  readonly fromModel?: boolean;
}

export const DEFAULT_LIGHT: LightSettings = {
  type: 'point',
  color: [1, 1, 1],
  intensity: 1,
  direction: null,
  range: Infinity,
  angle: 45,
  innerAngle: 36,
  radius: 0,
  shadows: true,
};

/** Its intensity in its strongest channel. */
export const strengthOf = ({ settings }: Light): number => settings.intensity * Math.max(...settings.color);

export class Light extends Attachment {
  #current: LightSettings;

  constructor(node: WorldNode, settings: Partial<LightSettings> = {}) {
    super(node);
    this.#current = { ...DEFAULT_LIGHT, ...settings };
    this.attach();
  }

  get settings(): LightSettings {
    return this.#current;
  }
  set settings(value: LightSettings) {
    this.#current = value;
    this.nodeChanged(Change.Look);
  }

  /** @internal The unit direction in which its light travels. `lookAt` on its node overrides `direction`. */
  worldDirection(): Vec3 {
    const { node } = this;
    const direction = node.lookAt ? null : this.#current.direction;
    const out = vec3.clone(direction ?? [0, 0, -1]);
    const space = direction ? node.parent : node;
    if (space) transformDirection(out, space.matrix, out);
    return vec3.length(out) > 0 ? vec3.normalize(out, out) : [0, -1, 0];
  }
}
