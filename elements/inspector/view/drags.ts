// What dragging a handle does to a tag's position, rotation or scale. Each handle changes one number of the three.
import * as mat4 from '../../../engine/core/mat4.ts';
import { quatFromAngles } from '../../../engine/core/quat.ts';
import { RADIANS_PER_DEGREE } from '../../../engine/core/scalar.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../engine/core/vec3.ts';
import type { PlacedElement } from '../../base/placed-element.ts';
import type { Tool } from '../session.ts';
import type { Pixel, Projection } from './projection.ts';
import { along, AXES } from './wires.ts';

/** The handle in the middle, which moves in the picture's plane or scales evenly. */
export const ALL_AXES = 3;
/** In pixels: the length of a handle, and so of the drag that doubles a scale. */
export const HANDLE_LENGTH = 80;
/** A ring that is seen more edge-on than this cosine turns by the length of the drag, not by its angle. */
const LEAST_FACING = 0.25;

/** The attribute's numbers with the pointer at a pixel, snapped to a step unless that is 0. */
export type Drag = (pixel: Pixel, step: number) => Vec3;

const snapped = (value: number, step: number): number => (step ? Math.round(value / step) * step : value);
const turned = (matrix: mat4.Mat4Like, direction: Vec3Like): Vec3 =>
  mat4.transformDirection([0, 0, 0], matrix, direction);
const poseOf = (position: Vec3Like, angles: Vec3Like, scale: Vec3Like = [1, 1, 1]): mat4.Mat4 =>
  mat4.compose(mat4.identity(), position, quatFromAngles(angles), scale);

/** The space that a tag's attributes are written in. */
function spaceOf(tag: PlacedElement): mat4.Mat4Like {
  const { worldNode: node, position, rotation, scale } = tag;
  if (tag.localName !== 'meep-node') return node.parent?.matrix ?? mat4.identity();
  // A <meep-node> puts its transform inside the model, above its own node, so that transform is taken out again.
  const own = mat4.identity();
  mat4.invertAffine(own, poseOf(position, rotation, scale));
  return mat4.multiply(mat4.identity(), node.matrix, own);
}

/** The world axis that each of a tool's three numbers moves along, turns about or stretches. */
export function axesOf(tag: PlacedElement, tool: Tool): Vec3[] {
  const space = spaceOf(tag);
  const [pitch, yaw] = tag.rotation;
  // Yaw comes first, and carries the axis of pitch, which carries that of roll.
  const carriers = {
    position: [[], [], []],
    rotation: [[0, yaw], [], [pitch, yaw]],
    scale: AXES.map(() => tag.rotation),
  }[tool];
  return AXES.map((axis, i) => {
    const [x = 0, y = 0, z = 0] = carriers[i];
    return tool === 'scale' && tag.lookAt
      ? turned(tag.worldNode.matrix, axis)
      : turned(space, turned(poseOf([0, 0, 0], [x, y, z]), axis));
  });
}

/** Where the pointer's ray meets a plane, from a point in that plane. */
function offsetInPlane(projection: Projection, pixel: Pixel, point: Vec3, normal: Vec3Like): Vec3 | null {
  const { origin, direction: ray } = projection.rayThrough(pixel);
  const toEye = vec3.subtract([0, 0, 0], origin, point);
  const distance = -vec3.dot(toEye, normal) / vec3.dot(ray, normal);
  return distance > 0 && distance < Infinity ? along(toEye, ray, distance) : null;
}

/** How many times an axis the pointer is from a point, in the plane through that axis that best faces the camera. */
function multipleOf(projection: Projection, pixel: Pixel, point: Vec3, axis: Vec3): number {
  const across = vec3.cross([0, 0, 0], axis, vec3.subtract([0, 0, 0], projection.eyeFor(point), point));
  const offset = offsetInPlane(projection, pixel, point, vec3.cross([0, 0, 0], axis, across));
  return offset ? vec3.dot(offset, axis) / vec3.dot(axis, axis) : NaN;
}

function move(tag: PlacedElement, index: number, projection: Projection, from: Pixel): Drag {
  const { position, worldPosition: middle } = tag;
  const axis = axesOf(tag, 'position')[index];
  const toSpace = mat4.identity();
  mat4.invertAffine(toSpace, spaceOf(tag));
  const placeOf = (pixel: Pixel): Vec3 =>
    axis
      ? vec3.scale([0, 0, 0], AXES[index], multipleOf(projection, pixel, middle, axis))
      : turned(toSpace, offsetInPlane(projection, pixel, middle, projection.forward) ?? [NaN, NaN, NaN]);
  const start = placeOf(from);
  return (pixel, step) =>
    placeOf(pixel).map((now, i) =>
      Math.abs(now - start[i]) < 1e-9 ? position[i] : snapped(position[i] + now - start[i], step),
    ) as Vec3;
}

function rotate(tag: PlacedElement, index: number, projection: Projection, from: Pixel): Drag {
  const { rotation, worldPosition: middle } = tag;
  const axis = vec3.normalize([0, 0, 0], axesOf(tag, 'rotation')[index]);
  const toEye = vec3.towards([0, 0, 0], middle, projection.eyeFor(middle));
  const handedness = Math.sign(mat4.determinant(spaceOf(tag)));
  const tangent = vec3.scale(
    [0, 0, 0],
    vec3.cross([0, 0, 0], axis, toEye),
    HANDLE_LENGTH * projection.pixelSizeAt(middle),
  );
  let last = from;
  let radians = 0;
  const sweptTo = (pixel: Pixel): number => {
    if (Math.abs(vec3.dot(axis, toEye)) < LEAST_FACING)
      return multipleOf(projection, pixel, middle, tangent) - multipleOf(projection, last, middle, tangent);
    const [a, b] = [last, pixel].map((each) => offsetInPlane(projection, each, middle, axis));
    return a && b ? Math.atan2(vec3.dot(vec3.cross([0, 0, 0], a, b), axis), vec3.dot(a, b)) : 0;
  };
  return (pixel, step) => {
    radians += sweptTo(pixel) || 0;
    last = pixel;
    return rotation.with(index, snapped(rotation[index] + (handedness * radians) / RADIANS_PER_DEGREE, step)) as Vec3;
  };
}

function stretch(tag: PlacedElement, index: number, projection: Projection, from: Pixel): Drag {
  const { scale, worldPosition: middle } = tag;
  const axis = axesOf(tag, 'scale')[index];
  const factorAt = (pixel: Pixel): number =>
    axis
      ? multipleOf(projection, pixel, middle, axis) / multipleOf(projection, from, middle, axis)
      : 2 ** ((pixel[0] - from[0] - (pixel[1] - from[1])) / HANDLE_LENGTH);
  return (pixel, step) => {
    // An even scale snaps its largest number, and keeps its proportions.
    const size = axis ? Math.abs(scale[index]) : Math.max(...scale.map(Math.abs));
    const wanted = Math.max(snapped((size || 1) * factorAt(pixel), step), step || size / 100);
    return scale.map((own, i) => (axis && i !== index ? own : size ? (own * wanted) / size : wanted)) as Vec3;
  };
}

export const DRAGS: Record<Tool, typeof move> = { position: move, rotation: rotate, scale: stretch };
