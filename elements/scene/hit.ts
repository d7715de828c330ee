import { ScreenMap, type Point } from '../../engine/core/screen-map.ts';
import * as vec3 from '../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../engine/core/vec3.ts';
import { isCulled, presenceAt } from '../../engine/rays/drawn.ts';
import { LazyRays } from '../../engine/rays/lazy-rays.ts';
import { createRayHit, type RayFilter, type RayHit } from '../../engine/rays/ray-hit.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { acousticNameOf, type AcousticMaterialName } from '../../engine/world/acoustic-material.ts';
import { cameraRay } from '../../engine/world/camera.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import type { Display } from '../../engine/graphics/display.ts';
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
  /** How far the ray reaches, in metres. Left out, it has no end. */
  far?: number;
  /** Tags to pass through, along with all that is inside them. */
  ignore?: Reference | Iterable<Reference> | null;
}

export type VectorInput = ArrayLike<number> | string | { x: number; y: number; z: number };

/** What queries need of a `<meep-scene>`. */
export type SceneHost = HTMLElement & {
  readonly engine: Scene;
  readonly display: Display;
  fail(problem: string): void;
};

const SEEN: RayFilter = { flag: 'visible', ignore: [] };

/** A surface with less alpha than this cannot be seen, and so cannot be picked. */
const FAINTEST = 0.01;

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
    acousticMaterial: acousticNameOf(body.acousticLayersOf(part)),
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

/** The nearest hit that `counts`. Most often that is the nearest of all, which is much cheaper to find. */
function firstHit(
  rays: LazyRays,
  origin: Vec3Like,
  direction: Vec3Like,
  far: number,
  filter: RayFilter,
  counts: (hit: RayHit) => boolean,
): RayHit | null {
  const hit = createRayHit();
  if (!rays.closestHit(origin, direction, far, filter, hit)) return null;
  if (counts(hit)) return hit;
  const hits: RayHit[] = [];
  rays.allHits(origin, direction, far, filter, hits);
  return hits.find(counts) ?? null;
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
  const length = Math.hypot(...along);
  const unit = along.map((value) => value / length);
  // The filter knows whole bodies only, and a face may be one shape's share of a carved solid.
  const hit = firstHit(
    host.engine.system(LazyRays),
    from,
    unit,
    far,
    { flag: null, ignore },
    (each) => !ignore.includes(makerOf(each)),
  );
  return hit && publicHit(hit);
}

/** A shape takes the pointer whatever its `opacity`, as an element of a page does. A model's unseen parts do not. */
function isDrawn(hit: RayHit, rays: LazyRays): boolean {
  const isShape = hit.body.geometry.kind !== 'mesh' || hit.body.partOwners;
  return !isCulled(hit) && presenceAt(hit, rays.paintedAlpha, isShape ? 1 : undefined) >= FAINTEST;
}

/** The first surface that is drawn at a place in the picture, which runs from (0, 0) at its top left to (1, 1). */
export function seenAt(host: SceneHost, [across, down]: Point): Hit | null {
  const { camera, aspect } = host.engine;
  const { origin, direction } = cameraRay(camera, aspect, 2 * across - 1, 1 - 2 * down);
  const ahead = cameraRay(camera, 1, 0, 0).direction;
  // The lens clips by depth, which off the axis is less than distance.
  const stretch = 1 / Math.abs(vec3.dot(direction, ahead));
  const [near, far] = [camera.lens.near * stretch, camera.lens.far * stretch];
  const rays = host.engine.system(LazyRays);
  const start = vec3.addScaled(origin, origin, direction, near);
  const hit = firstHit(rays, start, direction, far - near, SEEN, (each) => isDrawn(each, rays));
  return hit && publicHit({ ...hit, distance: hit.distance + near });
}

/** Likewise, but nothing is found outside the picture. */
export const pickPlace = (host: SceneHost, place: Point): Hit | null =>
  place.every((share) => share >= 0 && share <= 1) ? seenAt(host, place) : null;

/** The surface that is drawn at a point of the window. */
export function pick(host: SceneHost, clientX: number, clientY: number): Hit | null {
  const x = argument(host, 'pick', 'clientX', clientX, converters.number());
  const y = argument(host, 'pick', 'clientY', clientY, converters.number());
  return pickPlace(host, new ScreenMap(host.display.canvas).placeAt(x, y));
}
