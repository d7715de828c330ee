import { hasDragged } from '../../../engine/controls/slop.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { PlacedElement } from '../../base/placed-element.ts';
import { MeepLight } from '../../scene/light.ts';
import { drawing } from '../dom.ts';
import type { Edit } from '../history.ts';
import type { Session, Tool } from '../session.ts';
import { ALL_AXES, axesOf, DRAGS, HANDLE_LENGTH, type Drag } from './drags.ts';
import type { Pixel, Projection } from './projection.ts';
import { along, ring } from './wires.ts';

const NAMES = ['x', 'y', 'z', 'all'];
/** In pixels. An axis that is seen shorter than this points at the camera, and cannot be dragged along. */
const SHORTEST = 12;

interface Dragging {
  readonly edit: Edit;
  readonly drag: Drag;
  readonly tool: Tool;
  readonly start: vec3.Vec3;
  readonly press: PointerEvent;
  /** Whether the pointer has yet been further from the press than a slip. */
  hasLeft: boolean;
}

const tidy = (value: number): number => Number(value.toFixed(4));

/** An arrowhead or a square, at the end of a line. */
function tipOf([x, y]: Pixel, [fromX, fromY]: Pixel, isArrow: boolean): string {
  const angle = Math.atan2(y - fromY, x - fromX);
  const corners = isArrow ? [0, 2.5, -2.5] : [1, 3, 5, 7].map((eighths) => (eighths * Math.PI) / 4);
  return `M${corners.map((turn) => [x + 7 * Math.cos(angle + turn), y + 7 * Math.sin(angle + turn)]).join('L')}z`;
}

/** What overrides a tag's `rotation`, if anything does. */
function aimOf(tag: PlacedElement): string {
  return tag.worldNode.lookAt ? 'look-at' : tag instanceof MeepLight && tag.direction ? 'direction' : '';
}

/** The handles of the selected tag, and the drags on them. */
export class Handles {
  readonly element: SVGElement;

  /** Each is a wide path to grab, and the visible line and tip. */
  private readonly paths = NAMES.map(() => ['grip', 'line', 'tip'].map((name) => drawing('path', { class: name })));
  private readonly hint = drawing('text', { 'text-anchor': 'middle' });
  private projection: Projection | null = null;
  private dragging: Dragging | null = null;

  constructor(
    private readonly session: Session,
    signal: AbortSignal,
    private readonly pixelOf: (event: MouseEvent) => Pixel,
    private readonly onMoved: () => void,
  ) {
    const groups = this.paths.map((paths, index) => {
      const group = drawing('g', { class: `handle ${NAMES[index]}` }, ...paths);
      group.onpointerdown = (event) => this.begin(event, index, group);
      group.onpointermove = (event) => this.follow(event);
      group.onpointerup = () => this.end(true);
      group.onlostpointercapture = () => this.end(false);
      return group;
    });
    this.element = drawing('svg', { 'aria-hidden': 'true' }, ...groups, this.hint);
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.end(false), { capture: true, signal });
    signal.addEventListener('abort', () => this.end(false));
  }

  draw(projection: Projection): void {
    this.projection = projection;
    const { selected: tag, tool } = this.session;
    const middle = tag instanceof PlacedElement && projection.pixelOf(tag.worldPosition);
    const aim = middle && tool === 'rotation' && aimOf(tag);
    const shapes = middle && !aim ? this.shapesOf(tag, middle, projection) : [];
    this.paths.forEach(([grip, ...seen], index) => {
      const [line = '', tip = ''] = shapes[index] ?? [];
      grip.setAttribute('d', line + tip);
      [line, tip].forEach((path, i) => seen[i].setAttribute('d', path));
    });
    this.hint.textContent = aim ? `Its ${aim} overrides its rotation` : '';
    if (middle) this.hint.setAttribute('transform', `translate(${middle[0]} ${middle[1] - 18})`);
  }

  private shapesOf(tag: PlacedElement, middle: Pixel, projection: Projection): string[][] {
    const { tool } = this.session;
    const { worldPosition: point } = tag;
    const length = HANDLE_LENGTH * projection.pixelSizeAt(point);
    const shapes = axesOf(tag, tool).map((axis) => {
      if (!vec3.length(vec3.normalize(axis, axis))) return [];
      const wire = tool === 'rotation' ? ring(point, axis, length) : [along(point, axis, length)];
      const pixels = wire.map((each) => projection.pixelOf(each)).filter((pixel) => pixel !== null);
      if (pixels.length < wire.length) return [];
      if (tool === 'rotation') return [`M${pixels.join('L')}`];
      const [end] = pixels;
      const isShort = Math.hypot(end[0] - middle[0], end[1] - middle[1]) < SHORTEST;
      return isShort ? [] : [`M${middle}L${end}`, tipOf(end, middle, tool === 'position')];
    });
    if (tool !== 'rotation') shapes[ALL_AXES] = ['', tipOf(middle, middle, false)];
    return shapes;
  }

  private begin(event: PointerEvent, index: number, group: Element): void {
    const { selected: tag, tool, history } = this.session;
    if (event.button || this.dragging || !(tag instanceof PlacedElement) || !this.projection) return;
    group.setPointerCapture(event.pointerId);
    const start = tag[tool];
    const reverted = (): void => {
      if (String(tag[tool]) !== String(start)) tag[tool] = start;
    };
    const drag = DRAGS[tool](tag, index, this.projection, this.pixelOf(event));
    this.dragging = { edit: history.begin(tag, tool, reverted), drag, tool, start, press: event, hasLeft: false };
  }

  private follow(event: PointerEvent): void {
    const { dragging } = this;
    if (dragging?.press.pointerId !== event.pointerId) return;
    const { edit, drag, tool, start, press } = dragging;
    dragging.hasLeft ||= hasDragged(press, event);
    if (!dragging.hasLeft) return;
    const { snapping, steps, history } = this.session;
    const values = drag(this.pixelOf(event), snapping === event.shiftKey ? 0 : steps[tool]).map(tidy);
    // Past the horizon the pointer names no place.
    if (!values.every((value) => Math.abs(value) < 1e9)) return;
    const dragged = Object.fromEntries([...values.entries()].filter(([axis, value]) => value !== tidy(start[axis])));
    const shown = start.map((value, axis) => dragged[axis] ?? Number(value.toPrecision(15)));
    if (Object.keys(dragged).length) history.preview(edit, shown.join(' '), dragged);
    else history.cancel(edit);
    this.onMoved();
  }

  private end(keep: boolean): void {
    const { dragging } = this;
    if (!dragging) return;
    this.dragging = null;
    if (keep) this.session.history.commit(dragging.edit);
    else this.session.history.cancel(dragging.edit);
  }
}
