import { transformPoint } from '../../../core/mat4.ts';
import * as vec3 from '../../../core/vec3.ts';
import type { Vec3 } from '../../../core/vec3.ts';
import { createRayHit, type RayFilter } from '../../../rays/ray-hit.ts';
import { fill, tint, vector } from './color.ts';
import { Spot } from './paint.ts';
import type { Finish } from './scene-update.ts';
import { isLayered, type TracedBody, type TracedScene } from './traced-scene.ts';
import { random } from './random.ts';

/** A ray goes through at most this many layers of glass, leaves and the like. The next one stops it. */
export const MOST_LAYERS = 24;

const [local, corner, sideA, sideB, color] = [vector(), vector(), vector(), vector(), vector()];

/** Where a ray met the scene, and what is there. Each cast fills it in anew, so that a ray allocates nothing. */
export class Surface {
  readonly hit = createRayHit();
  body!: TracedBody;
  part = 0;
  finish!: Finish;
  /** On a mesh it has the triangle, and for a painted one also the place in that. */
  readonly spot = new Spot();
  /** How far the ray has come, through all the layers that it has passed. */
  travelled = 0.5;
  /** The shares of light that it reflects and lets through, and its radiance. */
  readonly albedo = vector();
  readonly passed = vector();
  readonly emission = vector();
  /** The chance that a path stops at it. */
  solidity = 0.5;

  private readonly start = vector();

  constructor(private readonly scene: TracedScene) {}

  /** Whether the ray met the inside of an opaque solid, or the back of a face that has only a front. */
  get isBack(): boolean {
    return !this.hit.front && !this.finish.doubleSided && !isLayered(this.finish);
  }

  /** Finds the first surface along a unit direction. */
  first(origin: Readonly<Vec3>, direction: Readonly<Vec3>, far: number, filter: RayFilter): boolean {
    this.travelled = 0;
    return this.cast(origin, direction, far, filter);
  }

  /** Finds the one behind that. */
  next(direction: Readonly<Vec3>, far: number, filter: RayFilter): boolean {
    const { hit } = this;
    return this.cast(vec3.addScaled(this.start, hit.point, hit.normal, -hit.margin), direction, far, filter);
  }

  /** Finds where a path stops, and multiplies `through` by what that makes of the light from there. */
  stop(origin: Readonly<Vec3>, direction: Readonly<Vec3>, filter: RayFilter, through: Vec3): boolean {
    let found = this.first(origin, direction, Infinity, filter);
    for (let layer = 0; found && this.solidity < 1 && layer < MOST_LAYERS; layer++) {
      if (random() < this.solidity) {
        vec3.scale(through, through, 1 / this.solidity);
        break;
      }
      tint(through, this.passed, 1 / (1 - this.solidity));
      found = this.next(direction, Infinity, filter);
    }
    return found;
  }

  /** Multiplies `light` by the share that gets along a line. Returns false if none does. */
  shade(light: Vec3, origin: Readonly<Vec3>, direction: Readonly<Vec3>, far: number, filter: RayFilter): boolean {
    if (!this.scene.layered.size) return !this.scene.anyHit(origin, direction, far, filter);
    let found = this.first(origin, direction, far, filter);
    for (let layer = 0; found && this.solidity < 1 && layer < MOST_LAYERS; layer++) {
      tint(light, this.passed, 1);
      found = this.next(direction, far, filter);
    }
    return !found;
  }

  /** Takes on the colours of a part, at `spot`. */
  paint(finish: Finish, isPainted: boolean): void {
    const { spot, albedo, emission, scene } = this;
    const { colorMap, emissiveMap, alphaMode, transmission, gloss, unlit } = finish;
    let alpha = finish.opacity;
    vec3.copy(color, finish.color);
    if (isPainted) alpha *= spot.tintByVertices(color);
    if (colorMap) alpha *= spot.tintByMap(color, colorMap, scene.imageOf(colorMap.image));
    const cut = alphaMode === 'mask' ? Number(alpha + 1e-6 >= finish.alphaCutoff) : Math.min(Math.max(alpha, 0), 1);
    const present = alphaMode === 'opaque' ? 1 : cut;
    vec3.scale(emission, unlit ? color : finish.emissive, present);
    if (emissiveMap && !unlit) spot.tintByMap(emission, emissiveMap, scene.imageOf(emissiveMap.image));
    for (let channel = 0; channel < 3; channel++) {
      const under = Math.min(color[channel], 1) * (1 - gloss);
      albedo[channel] = unlit ? 0 : present * (gloss + under * (1 - transmission));
      this.passed[channel] = 1 - present + present * under * transmission;
    }
    // Paths must stop at glass that glows, or its light would be lost.
    const clear = emission[0] + emission[1] + emission[2] > 0 ? Math.min(transmission, 0.5) : transmission;
    this.solidity = present * (1 - clear * (1 - gloss));
  }

  private cast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, far: number, filter: RayFilter): boolean {
    const { hit, spot } = this;
    if (!this.scene.closestHit(origin, direction, far - this.travelled, filter, hit)) return false;
    this.travelled += hit.distance;
    const body = (this.body = hit.body as TracedBody);
    const { geometry, firstTriangles } = body;
    let part = 0;
    for (let last = firstTriangles.length - 1; part < last;) {
      const middle = (part + last + 1) >> 1;
      if (firstTriangles[middle] > hit.part) last = middle - 1;
      else part = middle;
    }
    const finish = (this.finish = body.finishes[(this.part = part)]);
    let isPainted = false;
    if (geometry.kind === 'mesh') {
      spot.primitive = geometry.primitives[part];
      spot.first = 3 * (hit.part - firstTriangles[part]);
      isPainted = Boolean(spot.primitive.colors ?? finish.colorMap ?? finish.emissiveMap);
      if (isPainted) this.locate();
    }
    this.paint(finish, isPainted);
    if (!hit.front && !finish.doubleSided) fill(this.emission, 0);
    return true;
  }

  /** Finds where in its triangle the hit is. */
  private locate(): void {
    const { spot } = this;
    spot.triangle(corner, sideA, sideB);
    vec3.subtract(local, transformPoint(local, this.body.inverse, this.hit.point), corner);
    const aa = vec3.dot(sideA, sideA);
    const ab = vec3.dot(sideA, sideB);
    const bb = vec3.dot(sideB, sideB);
    const alongA = vec3.dot(local, sideA);
    const alongB = vec3.dot(local, sideB);
    const area = aa * bb - ab * ab;
    spot.u = Math.min(Math.max((bb * alongA - ab * alongB) / area || 0, 0), 1);
    spot.v = Math.min(Math.max((aa * alongB - ab * alongA) / area || 0, 0), 1 - spot.u);
  }
}
