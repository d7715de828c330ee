import type { ArrivalWriter, HeardSource } from './arrival-kind.ts';

/**
 * The sound of another room, from the last portal on its path. It keeps the straight line's delay, so that it takes
 * over from the other kinds without a seam as the listener walks out through a door.
 */
export class PortalArrival implements ArrivalWriter {
  write(source: HeardSource): void {
    const { paths, smoothed } = source;
    if (!paths.portalPath || !smoothed.hasIndirect) return;
    const { gains, direction } = source.addArrival();
    for (let band = 0; band < 3; band++) gains[band] = smoothed.indirect[band] * paths.unobstructed[band];
    source.listener.toLocal(direction, smoothed.indirectDirection);
  }
}
