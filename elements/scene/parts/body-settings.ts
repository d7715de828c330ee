import type { ModelInstance } from '../../../engine/assets/model-instance.ts';
import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import { DEFAULT_BODY_FLAGS, type Body, type BodyFlags } from '../../../engine/world/body.ts';
import type { WorldNode } from '../../../engine/world/node.ts';
import { acousticOverridesOf } from '../acoustic-element.ts';
import type { MeepNode } from '../node.ts';

/** A sound passes through all of the model that carries it or through none, so `acoustics-self` is the model's. */
const NODE_FLAGS = Object.keys(DEFAULT_BODY_FLAGS).filter((flag) => flag !== 'acousticsSelf') as (keyof BodyFlags)[];

/** As in `resolveAcousticMaterial`, a named material hides all that lies under it. */
export const layOver = (under: AcousticOverrides | null, over: AcousticOverrides): AcousticOverrides =>
  over.material || !under
    ? over
    : {
        material: under.material,
        absorption: over.absorption ?? under.absorption,
        transmission: over.transmission ?? under.transmission,
        scattering: over.scattering ?? under.scattering,
      };

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

interface Settings {
  readonly flags: BodyFlags;
  readonly acoustics: AcousticOverrides;
}

/** Gives each body the model's flags and acoustic attributes, under those of the `<meep-node>`s above it. */
export class BodySettings {
  /** By the links that they add. */
  readonly tags = new Map<WorldNode, MeepNode>();

  private bodiesByNode: Map<WorldNode, Body> | undefined;

  constructor(
    private readonly instance: ModelInstance,
    private base: Settings,
  ) {}

  /** The model's own have changed. */
  rebase(change: Partial<Settings>): void {
    this.base = { ...this.base, ...change };
    for (const body of this.instance.bodies) this.give(body, this.settingsAt(body.node));
  }

  /** To the bodies on and below a node. */
  apply(node: WorldNode, settings = this.settingsAt(node)): void {
    this.bodiesByNode ??= new Map(this.instance.bodies.map((body) => [body.node, body]));
    const body = this.bodiesByNode.get(node);
    if (body) this.give(body, settings);
    for (const child of node.children) this.apply(child, this.within(settings, child));
  }

  private settingsAt(node: WorldNode | null): Settings {
    return node && this.tags.size ? this.within(this.settingsAt(node.parent), node) : this.base;
  }

  private within(around: Settings, node: WorldNode): Settings {
    const tag = this.tags.get(node);
    if (!tag) return around;
    const flags = { ...around.flags };
    for (const flag of NODE_FLAGS) if (tag.isWritten(flag)) flags[flag] = tag[flag];
    return { flags, acoustics: layOver(around.acoustics, acousticOverridesOf(tag)) };
  }

  /** Only what differs, since a change of either starts a bake. */
  private give(body: Body, { flags, acoustics }: Settings): void {
    if (!isSame(body.flags, flags)) body.flags = flags;
    if (!isSame(body.acoustics, acoustics)) body.acoustics = acoustics;
  }
}
