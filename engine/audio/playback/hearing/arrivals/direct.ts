import type { ArrivalWriter, HeardSource } from './arrival-kind.ts';

/** The straight line, through whatever stands in it. It is added even when silent, since Doppler follows its delay. */
export class DirectArrival implements ArrivalWriter {
  write(source: HeardSource): void {
    const { direct } = source.paths;
    const { gains, direction } = source.addArrival();
    for (let band = 0; band < 3; band++) gains[band] = source.smoothed.direct[band] * direct.attenuation[band];
    source.listener.toLocal(direction, direct.direction);
  }
}
