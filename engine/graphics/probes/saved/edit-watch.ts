import { differ } from '../../../core/differ.ts';
import type { Scene } from '../../../scene/scene.ts';
import { Display } from '../../display.ts';
import type { BouncedLight } from '../bounced-light.ts';
import type { Lattice } from './conditions.ts';

/** What saving and loading need of a scene's bounced light. Its members change as the page does. */
export interface LightHost {
  readonly scene: Scene;
  readonly lattice: Lattice;
  /** It is `null` while the scene has no renderer for it, and once it has been turned off. */
  readonly light: BouncedLight | null;
}

/** Tells whether anything that the probes depend on has been touched since it was made. */
export class EditWatch {
  readonly stop: () => void;

  private readonly aborter = new AbortController();
  private readonly before: unknown[];

  constructor(private readonly host: LightHost) {
    this.before = this.surroundings;
    this.stop = host.scene.world.changed.listen(() => this.aborter.abort());
  }

  /** It is aborted by an edit of a body or a light. */
  get signal(): AbortSignal {
    return this.aborter.signal;
  }

  get edited(): boolean {
    return this.signal.aborted || differ(this.surroundings, this.before);
  }

  private get surroundings(): unknown[] {
    const { scene, lattice } = this.host;
    const { sky, skyIntensity, skyRotation } = scene.system(Display).look;
    return [sky, skyIntensity, skyRotation, lattice.spacing, lattice.cascades];
  }
}
