import * as vec3 from './vec3.ts';
import type { Vec3 } from './vec3.ts';

export type Point = [x: number, y: number];

/** All that places a canvas within its parent. */
const PLACING = 'left top width height margin transform transform-origin translate rotate scale'.split(' ');
const CORNERS = ['left:0;top:0', 'left:100%;top:0', 'left:0;top:100%', 'left:100%;top:100%'];

const frames = new WeakMap<Element, HTMLElement>();

function marker(style: string): HTMLElement {
  const element = document.createElement('div');
  element.style.cssText = `position:absolute;${style}`;
  return element;
}

/**
 * Where a canvas's corners are in the window. Browsers tell only the upright box around an element, which for a point
 * is the point. So an unseen frame lies over the canvas, with a point at each corner.
 */
function cornersOf(canvas: Element): Vec3[] {
  const frame = frames.get(canvas) ?? marker('visibility:hidden');
  frames.set(canvas, frame);
  if (!frame.firstChild) frame.append(...CORNERS.map(marker));
  if (frame.parentNode !== canvas.parentNode) canvas.after(frame);
  const style = getComputedStyle(canvas);
  for (const name of PLACING) frame.style.setProperty(name, style.getPropertyValue(name));
  return [...frame.children].map((corner) => {
    const { x, y } = corner.getBoundingClientRect();
    return [x, y, 1];
  });
}

/** The weights that make `point` of the three columns, but for a common factor. */
const weightsOf = (columns: Vec3[], point: Vec3): number[] =>
  columns.map((_, i) => vec3.dot(point, vec3.cross([0, 0, 0], columns[(i + 1) % 3], columns[(i + 2) % 3])));

/**
 * How an absolutely positioned canvas lies in the window at this moment, under any CSS transform, perspective or zoom
 * of its ancestors. A place on it runs from (0, 0) at its top left to (1, 1). With no area it gives NaN.
 */
export class ScreenMap {
  /** Of the homography: the window's (x w, y w, w) is their sum, weighted by a place's (x, y, 1). */
  readonly columns: Vec3[];

  constructor(canvas: Element) {
    const [origin, right, down, opposite] = cornersOf(canvas);
    const [a, b, c] = weightsOf([origin, right, down], opposite);
    const edge = (end: Vec3, weight: number): Vec3 => end.map((value, i) => (-value * weight) / a - origin[i]) as Vec3;
    this.columns = [edge(right, b), edge(down, c), origin];
  }

  placeAt(clientX: number, clientY: number): Point {
    const [x, y, w] = weightsOf(this.columns, [clientX, clientY, 1]);
    return [x / w, y / w];
  }
}
