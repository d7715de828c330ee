import { LazyModule } from '../../../core/lazy-module.ts';
import { SharedPool } from '../../../core/shared-pool.ts';
import type { ChangeList } from '../../../world/world.ts';
import type { LazyPart } from '../../lazy-parts.ts';
import { AMBIENT_VIEWS } from '../../look.ts';
import type { Material } from '../../materials/material.ts';
import type { ProbeVolume } from '../../probes/cpu/probe-volume.ts';
import type { Effect, EffectType, Frame } from '../effect.ts';
import type { WebGl2Renderer } from '../renderer.ts';
import { Atlases } from './atlases.ts';
import { ROUGHEST_CAPTURED } from './constants.ts';
import code from './forward.wgsl?glsl';
import type { addMarkers } from './markers.ts';
import type { Reflection } from './reflection.ts';

const MARKERS: LazyPart<typeof addMarkers> = {
  purpose: 'show its probes',
  code: new LazyModule(async () => (await import('./markers.ts')).addMarkers),
};

const REFLECTION: LazyPart<typeof Reflection> = {
  purpose: 'reflect its rooms',
  code: new LazyModule(async () => (await import('./reflection.ts')).Reflection),
};

const isShiny = ({ unlit, roughness, metalRoughMap, clearcoat }: Material): boolean =>
  !unlit && Boolean(roughness < ROUGHEST_CAPTURED || metalRoughMap || clearcoat);

/** What the picture needs of a scene's light. */
export interface LightHost {
  readonly volume: ProbeVolume;
  /** It goes up whenever the probes would look different. */
  readonly revision: number;
  /** A frame has been drawn. It `isFinal` if it shows settled probes, and a reflection of them. */
  drawn(isFinal: boolean): void;
}

/** A renderer's copy of a scene's bounced light, which all its views share. */
class Lighting {
  private atlases: Atlases | null = null;
  private reflection: Reflection | null = null;
  private readonly changes: ChangeList;
  private isShiny = false;

  constructor(
    private readonly renderer: WebGl2Renderer,
    readonly light: LightHost,
  ) {
    this.changes = renderer.host.scene.world.watch();
  }

  get stale(): boolean {
    return this.reflection?.isDue(this.light.volume) ?? false;
  }

  begin(): void {
    if (this.reflection?.isDrawing) return;
    const { renderer, light } = this;
    const Code = light.volume.settings.reflections && this.hasShine() && renderer.host.lazyParts.get(REFLECTION);
    if (Code) (this.reflection ??= new Code(renderer)).advance(light.volume);
    else this.dropReflection();
  }

  prepare(frame: Frame): void {
    const { renderer, light, reflection } = this;
    const { gl } = renderer.device;
    const { pool, settings, settled } = light.volume;
    if (pool !== this.atlases?.pool) this.atlases?.dispose();
    const atlases = (this.atlases =
      pool === this.atlases?.pool ? this.atlases : new Atlases(gl, renderer.memory, pool));
    frame.shadings.push({ parts: [code], bindings: atlases.bindings(frame.origin, settings.intensity) });
    if (reflection) frame.shadings.push(reflection.shading(frame.origin, settings.intensity));
    if (frame.look.view === 'probes') renderer.host.lazyParts.get(MARKERS)?.(gl, frame, pool);
    if (!reflection?.isDrawing) light.drawn(settled && !this.stale);
  }

  dispose(): void {
    this.dropReflection();
    this.atlases?.dispose();
    this.renderer.host.scene.world.unwatch(this.changes);
  }

  /** Once a scene has had a shiny surface its shaders keep that code, so that edits do not switch them. */
  private hasShine(): boolean {
    const { bodies, lights } = this.changes;
    for (const body of this.isShiny ? [] : bodies.keys()) this.isShiny ||= body.materials.some(isShiny);
    bodies.clear();
    lights.clear();
    return this.isShiny;
  }

  private dropReflection(): void {
    this.reflection?.dispose();
    this.reflection = null;
  }
}

class LitView implements Effect {
  private readonly lighting: Lighting;
  private revision = NaN;

  constructor(
    private readonly shared: SharedPool<WebGl2Renderer, Lighting>,
    private readonly renderer: WebGl2Renderer,
  ) {
    this.lighting = shared.acquire(renderer);
  }

  get stale(): boolean {
    return this.revision !== this.lighting.light.revision || this.lighting.stale;
  }

  begin(): void {
    this.lighting.begin();
  }

  prepare(frame: Frame): void {
    this.revision = this.lighting.light.revision;
    this.lighting.prepare(frame);
  }

  dispose(): void {
    this.shared.release(this.renderer);
  }
}

/** Shades a scene's views by its probes. */
export function lightingEffect(light: LightHost): EffectType {
  const shared = new SharedPool<WebGl2Renderer, Lighting>(
    (renderer) => new Lighting(renderer, light),
    (lighting) => lighting.dispose(),
  );
  return {
    feature: 'bouncedLight',
    when: ({ view }) => AMBIENT_VIEWS.includes(view),
    create: (context) => new LitView(shared, context as WebGl2Renderer),
  };
}
