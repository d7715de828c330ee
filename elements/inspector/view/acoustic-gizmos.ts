import { doorTransmission, FloorPlan, type Door } from '../../../engine/acoustics/openings/floor-plan.ts';
import { clamp } from '../../../engine/core/scalar.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import type { AcousticField } from '../../../engine/acoustics/bake/acoustic-field.ts';
import type { HeardSound } from '../../../engine/audio/playback/hearing/inspect.ts';
import type { SceneRooms } from '../../../engine/acoustics/openings/scene-rooms.ts';
import type { Scene } from '../../../engine/scene/scene.ts';
import { elementOf } from '../../base/placed-element.ts';
import { arrivalWeight, loudnessOf } from '../loudness.ts';
import { ARRIVAL_COLORS, COLORS, decayColor } from './colors.ts';
import type { Pixel } from './projection.ts';
import type { Sketch } from './sketch.ts';
import { along, boxEdges } from './wires.ts';

const ROOM = new Path2D('M-4.5-4.5h9v9h-9z');
const DOOR = new Path2D('M-3 5v-10h6v10M-5 5h10M1 0v.1');

/** Of the probes in the picture, the nearest so many are drawn, unless a wall hides them. */
const MOST_PROBES = 1000;
/** A path ends here when the ear is the camera: a line that ended at the eye would be seen as a point. */
const AT_THE_FEET = 0.97;

const share = (energy: number): string => `${Number((100 * energy).toPrecision(2))}%`;
const shares = (energyIn: (band: number) => number): string => [0, 1, 2].map((band) => share(energyIn(band))).join(' ');

export function drawRooms(sketch: Sketch, { graph }: SceneRooms): void {
  for (const volume of graph.rooms) {
    const tag = elementOf(volume.room.node);
    const middle = volume.toWorld([0, 0, 0]);
    sketch.wires(boxEdges(volume.box, volume.matrix), COLORS.rooms, { opacity: 0.8 * sketch.opacityAt(middle) });
    if (tag) sketch.marker(tag, middle, COLORS.rooms, ROOM);
  }
}

export function drawPortals(sketch: Sketch, { graph, openings }: SceneRooms): void {
  for (const { box, space, middle, rating } of graph.portals.flatMap((portal) => openings.of(portal).openings)) {
    sketch.wires(boxEdges(box, space.matrix), COLORS.portals, { width: 2, opacity: sketch.opacityAt(middle) });
    sketch.label(middle, `portal ${shares((band) => rating[band])}`, COLORS.portals);
  }
}

export function drawDoors(sketch: Sketch, scene: Scene): void {
  const shown = (door: Door): boolean => door.node.shown;
  for (const door of [...scene.system(FloorPlan).doors].filter(shown)) {
    const tag = elementOf(door.node);
    const middle = door.middle() ?? door.node.worldPosition();
    if (tag) sketch.marker(tag, middle, COLORS.doors, DOOR);
    sketch.label(middle, `door ${shares((band) => doorTransmission(door, band))}`, COLORS.doors);
  }
}

/** Colours the probes by their mid-band RT60. One that is not yet measured, or does not ring, is grey. */
export function drawProbes(sketch: Sketch, { baker: { table } }: AcousticField): void {
  const { projection } = sketch;
  const inView: { probe: number; point: Vec3; pixel: Pixel; distance: number }[] = [];
  for (let probe = 0; probe < table.layout.count; probe++) {
    const point = table.pointOf(probe);
    const pixel = sketch.inPicture(point);
    if (pixel) inView.push({ probe, point, pixel, distance: vec3.distance(point, projection.eye) });
  }
  const drawn = inView.sort((a, b) => b.distance - a.distance).slice(-MOST_PROBES);
  for (const { probe, point, pixel } of drawn) {
    if (!sketch.sees(point)) continue;
    const seconds = table.measured[probe]?.reverberation?.rt60[1];
    sketch.dot(
      pixel,
      clamp(0.05 / projection.pixelSizeAt(point), 2.5, 7),
      seconds ? decayColor(seconds) : COLORS.probes,
    );
  }
}

/** Draws each arrival's path, bolder as it is stronger. The one that the propagation's `route` names stands out. */
export function drawPaths(sketch: Sketch, { source, ear, propagation, corners }: HeardSound): void {
  const { projection } = sketch;
  const { route, level, distance, arrivals } = propagation;
  const { origin, direction } = projection.rayThrough([projection.width / 2, projection.height * AT_THE_FEET]);
  const feet = along(origin, direction, 0.5);
  const end = vec3.distance(ear, projection.eye) < 1e-3 ? feet : ear;
  const main = arrivals.findIndex(({ kind }) => kind !== 'reflected');
  const obstructed = route !== 'direct' || propagation.transmission[1] < 1;
  const draw = (index: number): void => {
    const { kind, energy } = arrivals[index];
    const weight = index === main ? 1 : arrivalWeight(energy[1], arrivals[0].energy[1]);
    const color = index === main ? COLORS.paths : ARRIVAL_COLORS[kind];
    sketch.wires([[source, ...corners[index], end]], color, {
      width: index === main ? 3 : 0.75 + 1.5 * weight ** 2,
      opacity: 0.2 + 0.8 * weight ** 2,
      dashed: kind === 'direct' && obstructed,
    });
    for (const pixel of corners[index].map((corner) => sketch.inPicture(corner)))
      if (pixel) sketch.dot(pixel, 1.5 + 2 * weight, color);
  };
  for (let index = arrivals.length; index--;) if (index !== main) draw(index);
  if (main >= 0) draw(main);
  else sketch.wires([[source, end]], COLORS.paths, { width: 2, dashed: true });
  sketch.label(source, `${loudnessOf(level ** 2)} · ${distance.toFixed(1)} m · ${route}`, COLORS.paths, 1);
}
