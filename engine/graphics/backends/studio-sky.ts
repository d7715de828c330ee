import { LeasePool, type Lease } from '../../assets/lease.ts';
import type { Panorama } from '../../world/panorama.ts';
import { paintStudio } from '../studio.ts';
import type { Display } from '../display.ts';
import { onceDrawable } from './panorama-code.ts';

const studios = new LeasePool<Panorama>();

/** The studio, ready to be a look's `sky`. It is painted once for all the scenes that hold it. */
export function acquireStudio(display: Display): Lease<Panorama> {
  return onceDrawable(
    studios.acquire('studio', (_, signal) => paintStudio(signal)),
    display,
  );
}
