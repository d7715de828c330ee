// A photographer's studio as a panorama: a dim room with a pale floor, and soft boxes round a subject seen from +Z.
import { nextTask } from '../core/next-task.ts';
import { clamp, lerp } from '../core/scalar.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3 } from '../core/vec3.ts';
import type { Gradient, Panorama } from '../world/panorama.ts';

const [WIDTH, HEIGHT] = [1024, 512];
const ROWS_BETWEEN_PAUSES = 128;

/** A rectangle of light that faces the subject from a distance of 1. Angles are in degrees, and +X is at 90. */
interface SoftBox {
  readonly heading: number;
  readonly elevation: number;
  readonly halfSize: readonly [across: number, up: number];
  readonly radiance: number;
}

const SOFT_BOXES: readonly SoftBox[] = [
  // The key light models the form, and the fill keeps its far side from going dark.
  { heading: -42, elevation: 32, halfSize: [0.36, 0.3], radiance: 4.9 },
  { heading: 62, elevation: 14, halfSize: [0.2, 0.42], radiance: 2.6 },
  // A long box overhead draws the line along a car's shoulder or a bottle's.
  { heading: 180, elevation: 74, halfSize: [0.6, 0.17], radiance: 3.3 },
  // Strips behind each side rim what is black. They are the key and the fill of a subject seen from behind.
  { heading: 138, elevation: 18, halfSize: [0.12, 0.55], radiance: 6 },
  { heading: -128, elevation: 16, halfSize: [0.1, 0.5], radiance: 5 },
];

/** The width of a box's soft edge and the radius of its corners. */
const EDGE = 0.025;
const CORNER = 0.06;
/** A diffuser is dimmer toward its rim, by up to this share. */
const FALLOFF = 0.4;

/** The room between the boxes is dim, so that what is shiny has contrast. */
const [FLOOR, FLOOR_EDGE, WALL, CEILING] = [0.5, 0.22, 0.13, 0.24];
/** The walls are lighter and darker by this share, three times round, as if hung with white cards and black flags. */
const FLAGS = 0.8;

/** The camera sees a seamless sweep of paper, and never the lights. */
const BACKDROP: Gradient = [
  [0.52, 0.52, 0.52],
  [0.68, 0.68, 0.68],
  [0.8, 0.8, 0.8],
];

function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Returns the room's radiance at a height, given how far toward a white card the wall is there, from -1 to 1. */
function roomAt(y: number): (card: number) => number {
  const floor = lerp(FLOOR_EDGE, FLOOR, smoothstep(0, 0.75, -y));
  const [ceiling, above] = [smoothstep(0.1, 0.95, y), smoothstep(-0.05, 0.01, y)];
  return (card) => lerp(floor, lerp(WALL * (1 + FLAGS * card), CEILING, ceiling), above);
}

/** Returns what a box adds in a direction. */
function lightOf({ heading, elevation, halfSize: [wide, tall], radiance }: SoftBox): (direction: Vec3) => number {
  const [turn, rise] = [heading, elevation].map((degrees) => (degrees * Math.PI) / 180);
  const axis: Vec3 = [Math.sin(turn) * Math.cos(rise), Math.sin(rise), Math.cos(turn) * Math.cos(rise)];
  const across: Vec3 = [Math.cos(turn), 0, -Math.sin(turn)];
  const up = vec3.cross([0, 0, 0], axis, across);
  const leastCosine = 1 / Math.hypot(1, wide + EDGE, tall + EDGE);
  return (direction) => {
    const cosine = vec3.dot(direction, axis);
    if (cosine < leastCosine) return 0;
    const x = Math.abs(vec3.dot(direction, across)) / cosine;
    const y = Math.abs(vec3.dot(direction, up)) / cosine;
    const outside = Math.hypot(Math.max(x - wide + CORNER, 0), Math.max(y - tall + CORNER, 0)) - CORNER;
    return radiance * smoothstep(EDGE, -EDGE, outside) * (1 - (FALLOFF * ((x / wide) ** 2 + (y / tall) ** 2)) / 2);
  };
}

/** All of it is grey, so that colours show truly. */
export async function paintStudio(signal?: AbortSignal): Promise<Panorama> {
  const data = new Float32Array(WIDTH * HEIGHT * 3);
  const lights = SOFT_BOXES.map(lightOf);
  const turns = Float64Array.from({ length: WIDTH }, (_, x) => ((x + 0.5) / WIDTH - 0.5) * 2 * Math.PI);
  const [sines, cosines] = [turns.map(Math.sin), turns.map(Math.cos)];
  const cards = turns.map((turn) => Math.sin(3 * turn + 0.9));
  const direction: Vec3 = [0, 0, 0];
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    const fromUp = ((y + 0.5) / HEIGHT) * Math.PI;
    const radius = Math.sin(fromUp);
    const room = roomAt((direction[1] = Math.cos(fromUp)));
    for (let x = 0; x < WIDTH; x++, at += 3) {
      direction[0] = sines[x] * radius;
      direction[2] = -cosines[x] * radius;
      let radiance = room(cards[x]);
      for (const light of lights) radiance += light(direction);
      data[at] = data[at + 1] = data[at + 2] = radiance;
    }
    if ((y + 1) % ROWS_BETWEEN_PAUSES > 0) continue;
    await nextTask();
    signal?.throwIfAborted();
  }
  return { width: WIDTH, height: HEIGHT, data, backdrop: BACKDROP };
}
