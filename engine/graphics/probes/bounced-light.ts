import type { Signal } from '../../core/signal.ts';
import type { Vec3, Vec3Like } from '../../core/vec3.ts';
import type { System } from '../../scene/system.ts';
import type { ProbeSet } from './probe-set.ts';
import type { GiSettings, GiStats } from './settings.ts';

/**
 * A scene's bounced light on one back end, made by `scene.system()`. It may be made before its renderer has started,
 * and it outlives a lost device. It is removed when the scene changes to another back end.
 */
export interface BouncedLight extends System {
  /** Fires each time that `converged` turns true. */
  readonly rested: Signal;
  readonly reported: Signal<[level: 'error' | 'warning', message: string]>;
  /** False from the moment that a light, a body, the sky, the camera or a setting changes. */
  readonly converged: boolean;
  /** It is `undefined` while there are no probes. */
  readonly stats: GiStats | undefined;
  /** With `adaptsRays`, a slow device may trace less than the budget. */
  configure(settings: GiSettings, adaptsRays: boolean): void;
  /** The light of the sky, bounces and emissive surfaces, times `intensity`. `normal` may have any length. */
  irradianceAt(point: Vec3Like, normal: Vec3Like): Promise<Vec3>;
  /**
   * Traces until the probes have settled, in a scene that is paused or off screen too, and without moving its clock.
   * Resolves to all those that hold the light of the scene as it stands. It rejects with a reason that starts in lower
   * case if the light is turned off meanwhile, and with the signal's reason once that is aborted.
   */
  snapshot(signal: AbortSignal): Promise<ProbeSet>;
  /**
   * Puts these in place of the probes that there are, and takes on their spacing. The caller has checked that they are
   * of the scene as it stands, so they count as settled. Once it resolves, the next frame shows them, in a paused scene
   * too. Probes that they lack are traced, and edits are followed as ever. The set is never written to.
   *
   * `isOutdated` tells, whenever it is asked, whether the scene has come to differ a little from theirs. They are then
   * shown all the same, and owe a turn as after an edit.
   *
   * It is called only while the scene has a renderer, and again for one that replaces it.
   */
  restore(probes: ProbeSet, isOutdated: () => boolean): Promise<void>;
}
