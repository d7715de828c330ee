import type { Endpoint } from '../../../acoustics/environment.ts';
import { propagationOf, type Propagation } from '../../../acoustics/propagation.ts';
import type { WorldNode } from '../../../world/node.ts';
import type { SoundSettings } from '../settings.ts';
import type { Soundscape } from '../soundscape.ts';
import { SoundRuntime } from '../runtime.ts';

/** How a sound on one node would reach a listener on another, once all that is loading has arrived. */
export async function hear(
  scape: Soundscape,
  source: WorldNode,
  settings: SoundSettings,
  listener: Endpoint,
): Promise<Propagation> {
  const { medium } = SoundRuntime.of(scape.scene);
  scape.scene?.loading.start();
  scape.environment.simulator?.sync();
  await scape.scene?.loading.idle(false);
  await medium.prepare();
  return propagationOf(medium.solveNow(source, settings, listener));
}
