import type { ArrivalWriter, HeardSource } from './arrival-kind.ts';

/**
 * The sound that bends round the edges of obstacles. It keeps the straight line's delay, so that the two add up in
 * phase at the edge of a shadow, where it takes over what the direct path loses.
 */
export class DiffractionArrival implements ArrivalWriter {
  write(source: HeardSource): void {
    const { paths, smoothed } = source;
    if (paths.portalPath || !smoothed.hasIndirect) return;
    const { gains, direction } = source.addArrival();
    for (let band = 0; band < 3; band++) gains[band] = smoothed.indirect[band] * paths.unobstructed[band];
    source.listener.toLocal(direction, smoothed.indirectDirection);
  }
}
