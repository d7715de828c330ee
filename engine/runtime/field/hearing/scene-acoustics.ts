import { Mixture } from '../../../acoustics/paths/mixture.ts';
import { PathFinder, type Graph } from '../../../acoustics/paths/path-finder.ts';
import type { Path } from '../../../acoustics/propagation.ts';
import { Signal } from '../../../core/signal.ts';
import type { Scene } from '../../scene.ts';
import type { Acoustics, Surroundings, WayQuery } from '../../sound/acoustics.ts';
import { Soundscape } from '../../sound/soundscape.ts';
import type { Stage } from '../../sound/stage.ts';
import type { HeardField } from '../attach.ts';
import { StageSurroundings } from './surroundings.ts';

/** All that a scene's acoustic tags add to its sound. It is in the soundscape only while there is such a tag. */
export class SceneAcoustics implements Acoustics {
  private static readonly ofScenes = new WeakMap<Scene, SceneAcoustics>();

  static of(scene: Scene): SceneAcoustics {
    const acoustics = SceneAcoustics.ofScenes.get(scene) ?? new SceneAcoustics(scene);
    SceneAcoustics.ofScenes.set(scene, acoustics);
    return acoustics;
  }

  field: HeardField | null = null;
  readonly changed = new Signal();

  /** Questions have a search of their own, since their ears are seldom the listener's. */
  private finder = new PathFinder();
  private stopListening = (): void => {};

  private constructor(readonly scene: Scene) {
    Soundscape.of(scene).stepped.listen((dt) => this.field?.advance(dt));
  }

  /** What paths are found in, if they are wanted. */
  get graph(): Graph | null {
    return this.field?.pathing && this.field.layout.count ? this.field : null;
  }

  setField(field: HeardField | null): void {
    this.stopListening();
    this.field = field;
    this.finder = new PathFinder();
    if (field) this.stopListening = field.changed.listen(() => this.changed.emit());
    const scape = Soundscape.of(this.scene);
    scape.acoustics = field && this;
    scape.changed.emit();
    this.changed.emit();
  }

  solve(query: WayQuery, out: Path): void {
    new Mixture().of(this.finder.solve(this.scene.rays, this.graph, query, Infinity), query).sum(out);
  }

  surround(stage: Stage): Surroundings {
    return new StageSurroundings(this, stage);
  }

  sync(): void {
    this.field?.sync();
  }
}
