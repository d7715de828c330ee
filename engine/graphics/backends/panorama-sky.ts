import type { Lease } from '../../assets/lease.ts';
import { acquirePanorama } from '../../assets/panorama.ts';
import type { Display } from '../display.ts';
import { onceDrawable } from './panorama-code.ts';
import type { Panorama } from '../../world/panorama.ts';

/** The panorama at an absolute URL, ready to be a look's `sky`. */
export function acquireSky(url: string, display: Display): Lease<Panorama> {
  return onceDrawable(acquirePanorama(url), display);
}
