// Places a few probes over large floors and landscapes, far from any wall.
import { boxCenter, type Box } from '../../../core/box.ts';
import { boxesMeet } from '../../../core/box-queries.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Body } from '../../../world/body.ts';
import { clipped, longestSide, padded } from './extent.ts';
import { spacingAt } from './coverage-probes.ts';
import { forEachIn, ORIGIN } from './lattice.ts';
import type { Roadmap } from './roadmap.ts';
import { canStand, UP, type Surveyor } from './survey.ts';

/** The probes stand this many metres above the ground. */
const HEIGHT = 2;
/** At most this many stand along a body. A mesh gets more, since it may have hills to get around. */
const ACROSS = { mesh: 16, shape: 5 };
/** They are at least this many spacings apart. */
const CLOSEST = 4;

export function placeOpenAirProbes(
  map: Roadmap,
  surveyor: Surveyor,
  bodies: Body[],
  bounds: Readonly<Box> | null,
  spacing: number,
): void {
  const { sight } = map;
  const places: [...Vec3, pitch: number][] = bounds ? [[...boxCenter(bounds), spacing]] : [];
  for (const body of bodies) {
    const box = clipped(padded(body.bounds, 0.01), bounds && padded(bounds, HEIGHT));
    if (!boxesMeet(box, box)) continue;
    const least = longestSide(box) / ACROSS[body.geometry.kind === 'mesh' ? 'mesh' : 'shape'] / (CLOSEST * spacing);
    const pitch = CLOSEST * spacing * 2 ** Math.max(0, Math.ceil(Math.log2(least)));
    const span = box.map((value, i) =>
      i % 3 === 1 ? 0 : (i < 3 ? Math.ceil : Math.floor)((value - ORIGIN[i % 3]) / pitch),
    );
    forEachIn(span, ([column, , row]) => {
      const [x, z] = [ORIGIN[0] + column * pitch, ORIGIN[2] + row * pitch];
      const count = sight.cross([x, box[1], z], UP, box[4] - box[1] + 2 * HEIGHT);
      for (let i = 0; i < count; i++) {
        const { body: floor, point } = sight.hits[i];
        const gap = i + 1 < count ? sight.hits[i + 1].point[1] - point[1] : Infinity;
        if (floor === body) places.push([x, point[1] + Math.min(HEIGHT, gap / 2), z, pitch]);
      }
    });
  }
  places.sort((a, b) => a[0] - b[0] || a[2] - b[2] || a[1] - b[1] || a[3] - b[3]);
  for (const [x, y, z, pitch] of places) {
    const survey = surveyor.survey([x, y, z]);
    if (!canStand(survey) || map.seesProbe([x, y, z], spacingAt(survey, spacing))) continue;
    map.add([x, y, z], pitch);
  }
}
