// The gizmos of tags that stand somewhere but draw nothing.
import { emptyBox, growBox, isEmptyBox } from '../../../engine/core/box.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import { RADIANS_PER_DEGREE } from '../../../engine/core/scalar.ts';
import type { Light } from '../../../engine/world/light.ts';
import type { WorldNode } from '../../../engine/world/node.ts';
import { shapeBounds } from '../../../engine/world/shape.ts';
import type { World } from '../../../engine/world/world.ts';
import type { SoundingElement } from '../../audio/sounding-element.ts';
import { elementOf, PlacedElement } from '../../base/placed-element.ts';
import { ShapeElement } from '../../scene/shape-element.ts';
import { COLORS, SELECTED } from './colors.ts';
import type { Sketch } from './sketch.ts';
import { along, boxEdges, ring, sphere } from './wires.ts';

const SPEAKER = new Path2D('M-5-2v4h2.5l3 3v-10l-3 3zM3-2.5a3.5 3.5 0 0 1 0 5');
const SUN = new Path2D(
  'M2 0a2 2 0 1 0-4 0a2 2 0 1 0 4 0M0-6v2M0 6v-2M-6 0h2M6 0h-2M-4-4l1 1M4 4l-1-1M-4 4l1-1M4-4l-1 1',
);

/** In pixels. */
const BEAM_LENGTH = 56;

export function drawEmitter(sketch: Sketch, tag: SoundingElement): void {
  sketch.marker(tag, tag.worldPosition, COLORS.emitters, SPEAKER);
}

/** Where a sound begins to weaken, and where it ends. */
export function drawRanges(sketch: Sketch, tag: SoundingElement, selected: boolean): void {
  const { spatial, distanceMin, distanceMax, worldPosition } = tag;
  if (!spatial) return;
  sketch.wires(sphere(worldPosition, distanceMin), COLORS.ranges, {
    opacity: selected ? 1 : sketch.opacityAt(worldPosition),
    width: 1.25,
  });
  if (distanceMax < Infinity)
    sketch.wires(sphere(worldPosition, distanceMax), COLORS.ranges, {
      opacity: selected ? 1 : 0.45 * sketch.opacityAt(worldPosition),
      width: 1.25,
      dashed: true,
    });
}

/** A light in a model's file stands for that model. */
const tagOf = (node: WorldNode | null): Element | null => node && (elementOf(node) ?? tagOf(node.parent));

export function drawLight(sketch: Sketch, light: Light, selection: Element | null): void {
  const { type, angle, range } = light.settings;
  const position = light.node.worldPosition();
  const tag = tagOf(light.node);
  const selected = tag === selection;
  const length = BEAM_LENGTH * sketch.projection.pixelSizeAt(position);
  if (type !== 'point' && length > 0) {
    const direction = light.worldDirection();
    const spread = type === 'spot' ? angle * RADIANS_PER_DEGREE : 0;
    const end = along(position, direction, length * Math.cos(spread));
    const rim = ring(end, direction, length * Math.sin(spread));
    const sides = [0, 12, 24, 36].map((i) => [position, rim[i]]);
    sketch.wires(spread ? [rim, ...sides] : [[position, end]], COLORS.lights, {
      opacity: selected ? 1 : 0.8 * sketch.opacityAt(position),
    });
  }
  if (selected && type !== 'directional' && range < Infinity)
    sketch.wires(sphere(position, range), COLORS.lights, { width: 1.25, dashed: true });
  if (tag) sketch.marker(tag, position, COLORS.lights, SUN);
}

/** A shape's own box, which shows even where it only cuts, or else one around all that is in the tag. */
export function drawSelection(sketch: Sketch, tag: Element | null, world: World): void {
  if (!(tag instanceof PlacedElement)) return;
  const { worldNode: node } = tag;
  if (tag instanceof ShapeElement) return sketch.wires(boxEdges(shapeBounds(tag.shape()), node.matrix), SELECTED);
  const box = emptyBox();
  for (const body of world.bodies) if (body.node.shown && node.contains(body.node)) growBox(box, body.bounds);
  if (!isEmptyBox(box)) sketch.wires(boxEdges(box, mat4.identity()), SELECTED);
}
