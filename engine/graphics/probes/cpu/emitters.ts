import { boxCenter, boxRadius, emptyBox, transformBox, type Box } from '../../../core/box.ts';
import { clampToBox } from '../../../core/box-queries.ts';
import { transformDirection, transformPoint } from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import type { Mesh, Primitive } from '../../../world/mesh.ts';
import { brightness, vector } from './color.ts';
import type { Spot } from './paint.ts';
import { Picker } from './picker.ts';
import { glows, type Finish } from './scene-update.ts';
import { Surface } from './surface.ts';
import type { TracedBody, TracedScene } from './traced-scene.ts';
import { random } from './random.ts';

/** The strongest are sampled as lights. The rest light the scene through the paths that meet them. */
const MOST_EMITTERS = 1024;
/** The places in a triangle at which its brightness is judged. */
const TRIED = [0.17, 0.17, 0.66, 0.17, 0.17, 0.66, 0.33, 0.33];

interface Emitter {
  readonly body: TracedBody;
  readonly part: number;
  readonly primitive: Primitive;
  readonly triangles: Picker;
  readonly box: Box;
  readonly center: Vec3;
  readonly radius: number;
  /** Its brightness times its area, roughly. */
  readonly power: number;
}

const [corner, sideA, sideB, normal] = [vector(), vector(), vector(), vector()];

/** Samples the surfaces that glow as lights. */
export class Emitters {
  /** The last sample: the unit direction to it, how far it is, its radiance, its density by solid angle, and its finish. */
  readonly direction = vector();
  distance = 0.5;
  readonly radiance = vector();
  density = 0.5;
  finish!: Finish;

  private all: Emitter[] = [];
  private readonly picker = new Picker();
  private readonly surface: Surface;
  private readonly weighed = new WeakMap<Primitive, Map<string, Picker>>();

  constructor(private readonly scene: TracedScene) {
    this.surface = new Surface(scene);
  }

  get any(): boolean {
    return this.picker.total > 0;
  }

  /** Call it after the scene has changed. */
  list(): void {
    const all: Emitter[] = [];
    for (const body of this.scene.glowing) {
      body.emitters = [];
      (body.geometry as Mesh).primitives.forEach((primitive, part) => {
        const finish = body.finishes[part];
        if (!glows(finish)) return;
        const triangles = this.trianglesOf(primitive, finish);
        const box = transformBox(emptyBox(), body.node.matrix, primitive.bounds);
        const radius = boxRadius(box);
        const strength = brightness(finish.unlit ? finish.color : finish.emissive);
        const power = strength * triangles.total * (radius / boxRadius(primitive.bounds)) ** 2;
        if (power > 0) all.push({ body, part, primitive, triangles, box, center: boxCenter(box), radius, power });
      });
    }
    this.all = all.sort((a, b) => b.power - a.power).slice(0, MOST_EMITTERS);
    this.all.forEach(({ body, part }, index) => (body.emitters[part] = index));
  }

  /** From now on, favours those that matter around a point. */
  favour(point: Readonly<Vec3>, reach: number): void {
    this.picker.weigh(this.all.length, (index) => {
      const { power, center, radius } = this.all[index];
      return power / (vec3.distance(point, center) ** 2 + radius * radius + reach * reach);
    });
  }

  /** Whether a chosen kind of emitter comes within a distance of a point. */
  isNear(point: Readonly<Vec3>, distance: number, counts: (finish: Finish) => boolean): boolean {
    return this.all.some(
      ({ box, body, part }) =>
        vec3.distance(clampToBox(corner, point, box), point) < distance && counts(body.finishes[part]),
    );
  }

  /** Draws a point of an emitter. Returns false if it sends no light to `from`. */
  sample(from: Readonly<Vec3>, choice: number): boolean {
    const { picker, surface, direction } = this;
    const { spot } = surface;
    const index = picker.draw(choice);
    const { body, part, primitive, triangles } = this.all[index];
    spot.primitive = primitive;
    spot.first = 3 * triangles.draw(picker.rest);
    const root = Math.sqrt(triangles.rest);
    spot.u = root * random();
    spot.v = root - spot.u;
    for (let axis = 0; axis < 3; axis++) direction[axis] = spot.mix(primitive.positions, 3, axis);
    vec3.subtract(direction, transformPoint(direction, body.node.matrix, direction), from);
    this.distance = vec3.length(direction);
    vec3.normalize(direction, direction);
    const density = this.densityAt(index, spot, direction, this.distance);
    const finish = (this.finish = body.finishes[part]);
    if (density < 0 && !finish.doubleSided) return false;
    this.density = Math.abs(density);
    surface.paint(finish, true);
    return brightness(vec3.copy(this.radiance, surface.emission)) > 0 && this.density > 0 && this.density < Infinity;
  }

  /** The density by solid angle with which `sample` would have drawn what a ray has met. */
  densityOf({ body, part, spot, travelled }: Surface, direction: Readonly<Vec3>): number {
    const index = body.emitters[part];
    return index === undefined ? 0 : Math.abs(this.densityAt(index, spot, direction, travelled)) || 0;
  }

  /** It is negative for the back of the triangle. */
  private densityAt(index: number, spot: Spot, direction: Readonly<Vec3>, distance: number): number {
    const { body, triangles } = this.all[index];
    const { matrix } = body.node;
    spot.triangle(corner, sideA, sideB);
    const facing = vec3.dot(vec3.cross(normal, sideA, sideB), transformDirection(corner, body.inverse, direction));
    vec3.cross(normal, transformDirection(sideA, matrix, sideA), transformDirection(sideB, matrix, sideB));
    const seenArea = Math.abs(vec3.dot(normal, direction)) / 2;
    const chance = this.picker.chanceOf(index) * triangles.chanceOf(spot.first / 3);
    return ((facing < 0 ? chance : -chance) * distance * distance) / seenArea;
  }

  /** Weighs a part's triangles by their areas, and by how much of its glow its maps leave them. */
  private trianglesOf(primitive: Primitive, finish: Finish): Picker {
    const { surface } = this;
    const { spot } = surface;
    const white: Finish = { ...finish, color: [1, 1, 1], emissive: [1, 1, 1], opacity: 1 };
    const key = [finish.unlit, finish.colorMap?.image, finish.emissiveMap?.image].join();
    const known = this.weighed.get(primitive) ?? new Map<string, Picker>();
    spot.primitive = primitive;
    const weightOf = (triangle: number): number => {
      spot.first = 3 * triangle;
      spot.triangle(corner, sideA, sideB);
      // A map may glow between the places that are tried.
      let glow = 0.01;
      for (let at = 0; at < TRIED.length; at += 2) {
        [spot.u, spot.v] = [TRIED[at], TRIED[at + 1]];
        surface.paint(white, true);
        glow += brightness(surface.emission);
      }
      return (glow * vec3.length(vec3.cross(normal, sideA, sideB))) / TRIED.length;
    };
    const triangles = known.get(key) ?? new Picker().weigh(primitive.indices.length / 3, weightOf);
    // Maps may come and go for ever, as the frames of a film do.
    if (known.size > 8) known.clear();
    this.weighed.set(primitive, known.set(key, triangles));
    return triangles;
  }
}
