import { doorTransmission, FloorPlan, type Door } from '../../../engine/acoustics/openings/floor-plan.ts';
import { clamp } from '../../../engine/core/scalar.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import type { AcousticField } from '../../../engine/acoustics/bake/acoustic-field.ts';
import type { HeardPath } from '../../../engine/audio/playback/hearing/inspect.ts';
import type { SceneRooms } from '../../../engine/acoustics/openings/scene-rooms.ts';
import type { Scene } from '../../../engine/scene/scene.ts';
import { elementOf } from '../../base/placed-element.ts';
import { COLORS, decayColor } from './colors.ts';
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

export function drawPortals(sketch: Sketch, rooms: SceneRooms): void {
  for (const portal of rooms.graph.portals) {
    sketch.wires(boxEdges(rooms.apertureOf(portal), portal.smaller.matrix), COLORS.portals, {
      width: 2,
      opacity: sketch.opacityAt(portal.middle),
    });
    sketch.label(portal.middle, `portal ${shares((band) => portal.transmission(band))}`, COLORS.portals);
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

export function drawPath(sketch: Sketch, { points, propagation }: HeardPath): void {
  const { projection } = sketch;
  const { route, level, distance, transmission } = propagation;
  const ear = points[points.length - 1];
  const feet = along(
    projection.eye,
    projection.rayThrough([projection.width / 2, projection.height * AT_THE_FEET]),
    0.5,
  );
  const wire = vec3.distance(ear, projection.eye) < 1e-3 ? [...points.slice(0, -1), feet] : points;
  const obstructed = route === 'none' || (route === 'direct' && transmission[1] < 1);
  sketch.wires([wire], COLORS.paths, { width: 2, dashed: obstructed });
  for (const pixel of points.slice(1, -1).map((corner) => sketch.inPicture(corner)))
    if (pixel) sketch.dot(pixel, 3.5, COLORS.paths);
  const loudness = level > 1e-6 ? `${Math.round(20 * Math.log10(level))} dB` : 'silent';
  sketch.label(points[0], `${loudness} · ${distance.toFixed(1)} m · ${route}`, COLORS.paths, 1);
}
