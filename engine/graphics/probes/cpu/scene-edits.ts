import type { Box } from '../../../core/box.ts';
import { differ } from '../../../core/differ.ts';
import type { Body } from '../../../world/body.ts';
import { Change } from '../../../world/change.ts';
import type { ChangeList, World } from '../../../world/world.ts';
import { GlowingParts } from '../glowing-parts.ts';
import { LitBodies, Role } from '../lit-bodies.ts';
import type { SceneState } from './lane.ts';
import type { SkyLook } from './sky-map.ts';

export interface Edits {
  /** Whether a light, an emitter or the sky has changed. */
  readonly sources: boolean;
  /** Whether a body that bounces or stops light has, and where those that bounce it were and are. */
  readonly bodies: boolean;
  readonly boxes: Readonly<Box>[];
  /** Whether any body has, so that the camera may see other surfaces. */
  readonly surfaces: boolean;
}

const emits = ({ materials }: Body): boolean => materials.some(({ emissive }) => Math.max(...emissive) > 0);

const skyValues = ({ sky, skyIntensity, skyRotation }: SkyLook): unknown[] => [
  ...(Array.isArray(sky) ? sky : [sky]),
  skyIntensity,
  skyRotation,
];

/** Tells what has changed in a world, as far as its probes care. */
export class SceneEdits {
  state: SceneState | null = null;

  private readonly lit: LitBodies;
  private readonly changes: ChangeList;
  private readonly boxes = new WeakMap<Body, Box>();
  private readonly emitting = new WeakSet<Body>();
  /** Made for the first emitter. */
  private glowing: GlowingParts | null = null;

  constructor(private readonly world: World) {
    this.lit = new LitBodies(world);
    this.changes = world.watch();
  }

  get bounds(): Readonly<Box> {
    return this.lit.bounds;
  }

  /** Whether `take` would find anything. */
  differsFrom(sky: SkyLook): boolean {
    const { bodies, lights } = this.changes;
    for (const change of bodies.values()) if (change !== Change.Acoustics) return true;
    return lights.size > 0 || this.isOtherSky(sky);
  }

  /** Since the last call. */
  take(sky: SkyLook): Edits | null {
    if (!this.differsFrom(sky)) return null;
    const { bodies, lights } = this.changes;
    const changed = this.lit.takeChanges();
    const isOtherSky = this.isOtherSky(sky);
    const boxes: Box[] = [];
    let sources = lights.size > 0 || isOtherSky;
    for (const body of changed) {
      const before = this.boxes.get(body);
      const now = (this.lit.roles.get(body) ?? 0) & Role.Gi ? ([...body.bounds] as Box) : undefined;
      if (now) this.boxes.set(body, now);
      else this.boxes.delete(body);
      boxes.push(...[before, now].filter((box) => box !== undefined));
      if (this.emitting.delete(body)) sources = true;
      if (!now || !emits(body)) continue;
      this.emitting.add(body);
      this.glowing ??= new GlowingParts(this.world);
      sources = true;
    }
    this.glowing?.update();
    const surfaces = bodies.size > 0;
    bodies.clear();
    lights.clear();
    this.state = {
      sky: isOtherSky || !this.state ? sky : this.state.sky,
      leastGlow: this.glowing?.leastGlow ?? Infinity,
    };
    return { sources, bodies: changed.length > 0, boxes, surfaces };
  }

  dispose(): void {
    this.lit.dispose();
    this.glowing?.dispose();
    this.world.unwatch(this.changes);
  }

  private isOtherSky(sky: SkyLook): boolean {
    return !this.state || differ(skyValues(sky), skyValues(this.state.sky));
  }
}
