import { SceneAcoustics } from '../../../acoustics/simulation/scene-acoustics.ts';
import type { Scene } from '../../../scene/scene.ts';
import { Soundscape } from '../soundscape.ts';
import type { Stage } from '../stage.ts';
import type { Acoustics, Surroundings } from './acoustics.ts';
import { StageSurroundings } from './surroundings.ts';

/** The system that makes a scene's acoustics audible. Whatever adds an acoustic field or a room asks for it too. */
export class AcousticHearing implements Acoustics {
  private readonly acoustics: SceneAcoustics;

  constructor(scene: Scene) {
    const acoustics = (this.acoustics = scene.system(SceneAcoustics));
    const scape = Soundscape.of(scene);
    scape.stepped.listen((dt) => acoustics.field?.advance(dt));
    scape.acoustics = this;
    scape.changed.emit();
  }

  surround(stage: Stage): Surroundings {
    return new StageSurroundings(this.acoustics, stage);
  }
}
