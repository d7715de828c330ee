import type { Lease } from '../../assets/lease.ts';
import { acquirePanorama } from '../../assets/panorama.ts';
import { enablePanoramas } from './passes/panorama-textures.ts';
import type { Panorama } from '../../world/panorama.ts';

/** The panorama at an absolute URL, ready to be a look's `sky`. */
export function acquireSky(url: string): Lease<Panorama> {
  enablePanoramas();
  return acquirePanorama(url);
}
