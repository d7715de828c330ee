import type { Endpoint } from '../../../acoustics/environment.ts';
import { propagationOf, type Propagation } from '../../../acoustics/propagation.ts';
import type { WorldNode } from '../../../world/node.ts';
import type { SoundSettings } from '../settings.ts';
import type { Soundscape } from '../soundscape.ts';
import { Space } from '../space.ts';

/** How a sound on one node would reach an ear on another, once all that is loading has arrived. */
export async function hear(
  scape: Soundscape,
  source: WorldNode,
  settings: SoundSettings,
  ear: Endpoint,
): Promise<Propagation> {
  const { medium } = Space.of(scape);
  scape.scene?.loading.start();
  scape.environment.simulator?.sync();
  await scape.scene?.loading.idle(false);
  await medium.prepare();
  return propagationOf(medium.solveNow(source, settings, ear));
}
