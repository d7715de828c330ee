import * as vec3 from '../../engine/core/vec3.ts';
import type { Vec3 } from '../../engine/core/vec3.ts';
import { createRayHit, type RayFilter, type RayHit } from '../../engine/rays/ray-scene.ts';
import type { Scene } from '../../engine/runtime/scene.ts';
import type { AcousticMaterialName } from '../../engine/world/acoustic-material.ts';
import { cameraRay } from '../../engine/world/camera.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import * as converters from '../base/converters.ts';
import type { Converter, Reference } from '../base/converters.ts';
import { elementOf, PlacedElement } from '../base/placed-element.ts';
import { quote } from '../base/problems.ts';
import { resolveReference } from '../base/references.ts';

/** Where a ray met a surface. */
export interface Hit {
  /** The shape or model that made the face. */
  element: HTMLElement;
  /** The glTF names; `null` for a shape, or where the file gives none. */
  node: string | null;
  material: string | null;
  acousticMaterial: AcousticMaterialName;
  point: Vec3;
  /** Of unit length, on the side that the ray came from. */
  normal: Vec3;
  distance: number;
}

declare global {
  interface MouseEvent {
    /** On the events that a scene passes to a shape or a model: the surface under the pointer. */
    readonly hit?: Hit | null;
  }
}

export interface RaycastOptions {
  /** In metres. [endless] */
  far?: number;
  /** Tags to pass through, along with all that is inside them. */
  ignore?: Reference | Iterable<Reference> | null;
}

export type VectorInput = ArrayLike<number> | string | { x: number; y: number; z: number };

/** What queries need of a `<meep-scene>`. */
export type SceneHost = HTMLElement & { readonly engine: Scene; fail(problem: string): void };

const SEEN: RayFilter = { flag: 'visible', ignore: [] };

const farLimit: Converter<number> = {
  expected: 'a distance of at least 0',
  parse: (value) => (value === Infinity ? value : converters.parseNumber(value, { min: 0, max: Infinity })),
};

const makerOf = ({ body, part }: RayHit): WorldNode => body.partOwners?.[part] ?? body.owner;

export function publicHit(hit: RayHit): Hit | null {
  const { body, part, point, normal, distance } = hit;
  const element = elementOf(makerOf(hit));
  if (!element) return null;
  return {
    element,
    node: body.node.name,
    material: body.materialOf(part).name,
    acousticMaterial: body.acousticMaterialOf(part).name,
    point: [...point],
    normal: [...normal],
    distance,
  };
}

function argument<T>(host: SceneHost, method: string, name: string, value: unknown, converter: Converter<T>): T {
  const parsed = converter.parse(value, { element: host, attribute: name });
  if (parsed !== undefined) return parsed;
  throw new TypeError(`<meep-scene> ${method}() ${quote(name, value)}: expected ${converter.expected}.`);
}

const withDescendants = (node: WorldNode): WorldNode[] => [node, ...[...node.children].flatMap(withDescendants)];

function nodesIn(element: Element | null): WorldNode[] {
  if (element instanceof PlacedElement) return withDescendants(element.worldNode).filter(elementOf);
  return element ? [...element.children].flatMap(nodesIn) : [];
}

/** The first surface of anything that is not `hidden`, whatever its flags. */
export function raycast(
  host: SceneHost,
  origin: VectorInput,
  direction: VectorInput,
  options?: RaycastOptions,
): Hit | null {
  const from = argument(host, 'raycast', 'origin', origin, converters.vector);
  const along = argument(host, 'raycast', 'direction', direction, converters.direction);
  const far = argument(host, 'raycast', 'far', options?.far ?? Infinity, farLimit);
  const given = options?.ignore ?? [];
  const isList = typeof given === 'object' && !(given instanceof Element) && Symbol.iterator in given;
  const ignore = (isList ? [...given] : [given]).flatMap((each) =>
    nodesIn(resolveReference(argument(host, 'raycast', 'ignore', each, converters.reference), host)),
  );
  const hit = createRayHit();
  const length = Math.hypot(...along);
  const unit = along.map((value) => value / length);
  const { rays } = host.engine;
  const filter = { flag: null, ignore };
  if (!rays.closestHit(from, unit, far, filter, hit)) return null;
  const counts = (each: RayHit): boolean => !ignore.includes(makerOf(each));
  if (counts(hit)) return publicHit(hit);
  // The filter knows whole bodies only, and this face is one shape's share of a carved solid.
  const hits: RayHit[] = [];
  hits.length = rays.allHits(from, unit, far, filter, hits);
  const next = hits.find(counts);
  return next ? publicHit(next) : null;
}

/** The surface that is drawn at a point of the window. */
export function pick(host: SceneHost, clientX: number, clientY: number): Hit | null {
  const { engine } = host;
  const { left, top, width, height } = engine.display.canvas.getBoundingClientRect();
  const x = (2 * (argument(host, 'pick', 'clientX', clientX, converters.number()) - left)) / width - 1;
  const y = 1 - (2 * (argument(host, 'pick', 'clientY', clientY, converters.number()) - top)) / height;
  if (!(Math.abs(x) <= 1 && Math.abs(y) <= 1)) return null;

  const { camera } = engine;
  const { origin, direction } = cameraRay(camera, engine.display.aspect, x, y);
  // The lens clips by depth, which off the axis is less than distance.
  const stretch = 1 / vec3.dot(direction, cameraRay(camera, 1, 0, 0).direction);
  const [near, far] = [camera.lens.near * stretch, camera.lens.far * stretch];
  const hit = createRayHit();
  if (!engine.rays.closestHit(vec3.addScaled(origin, origin, direction, near), direction, far - near, SEEN, hit)) {
    return null;
  }
  hit.distance += near;
  return publicHit(hit);
}
