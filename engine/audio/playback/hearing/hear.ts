import type { Standpoint } from '../../../acoustics/direct/obstacles.ts';
import { propagationOf, type Propagation } from '../../../acoustics/direct/propagation.ts';
import type { WorldNode } from '../../../world/node.ts';
import type { SoundSettings } from '../settings.ts';
import type { Soundscape } from '../soundscape.ts';
import { Space } from '../space.ts';

/** How a sound on one node would reach an ear on another, once all that is loading has arrived. */
export async function hear(
  scape: Soundscape,
  source: WorldNode,
  settings: SoundSettings,
  ear: Standpoint,
): Promise<Propagation> {
  const { medium } = Space.of(scape);
  scape.scene?.loading.start();
  scape.acoustics?.sync();
  await scape.scene?.loading.idle(false);
  await medium.prepare();
  return propagationOf(medium.solveNow(source, settings, ear));
}
