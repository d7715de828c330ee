import { airAbsorption } from '../../acoustics/air.ts';
import { Obstacles, type Standpoint } from '../../acoustics/obstacles.ts';
import { directPath, type Path } from '../../acoustics/propagation.ts';
import type { Bands } from '../../core/bands.ts';
import * as mat4 from '../../core/mat4.ts';
import * as vec3 from '../../core/vec3.ts';
import { WorldNode } from '../../world/node.ts';
import type { SoundSettings } from './settings.ts';
import type { Soundscape } from './soundscape.ts';

/** Outside a scene, with no listener. */
const ORIGIN = new WorldNode();

const NO_AIR = airAbsorption(null);

/** The walls, the air and the ear of a soundscape: all that lies between its sounds and the mixer. */
export class Medium {
  private readonly obstacles: Obstacles | null;
  private air: Bands;
  private edits = 0;

  constructor(private readonly scape: Soundscape) {
    this.obstacles = scape.scene && new Obstacles(scape.scene.world);
    this.air = airAbsorption(scape.air);
    scape.changed.listen(() => {
      this.air = airAbsorption(scape.air);
      this.edits++;
    });
  }

  /** Rises whenever every path may have changed, the camera's moves aside. */
  get revision(): number {
    return this.edits + (this.obstacles?.revision ?? 0);
  }

  get ear(): Standpoint {
    const { listeners, scene } = this.scape;
    const listener = [...listeners].findLast(({ node }) => node.shown);
    return listener ?? { node: scene?.camera.node ?? ORIGIN, acousticsSelf: false };
  }

  /** Whether a path can be solved without building a mesh's tree on this thread. */
  get prepared(): boolean {
    return this.scape.scene?.rays.prepared ?? true;
  }

  async prepare(): Promise<void> {
    await this.scape.scene?.rays.prepare();
  }

  solve(node: WorldNode, settings: SoundSettings, ear: Standpoint): Path {
    const { scene } = this.scape;
    const back = mat4.column([0, 0, 0], node.matrix, 2);
    return directPath(settings.acoustics && scene ? scene.rays : null, {
      source: node.worldPosition(),
      ear: ear.node.worldPosition(),
      sourceRadius: settings.sourceRadius,
      ignore: this.obstacles?.carriersOf({ node, acousticsSelf: settings.acousticsSelf }, ear) ?? [],
      reach: settings,
      directivity: settings.directivity,
      facing: vec3.scale(back, vec3.normalize(back, back), -1),
      air: settings.acoustics ? this.air : NO_AIR,
    });
  }
}
