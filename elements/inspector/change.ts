import type { Vec3 } from '../../engine/core/vec3.ts';
import { attributesOf } from '../base/attribute.ts';

/** An attribute's text. `null` is its absence. */
export type Value = string | null;

/** What the inspector has done to an attribute, apart from what scripts have. */
export interface Change {
  /** The text that was typed for the whole attribute. */
  readonly typed?: Value;
  /** The numbers that were dragged after that, by axis. */
  readonly dragged?: Readonly<Record<number, number>>;
}

const NUMBER = /[^\s,()[\]]+/g;

/** An attribute that was `written`, with the change made. Numbers that were not dragged keep their spelling. */
export function applyChange(tag: Element, name: string, { typed, dragged }: Change, written: Value): Value {
  const text = typed === undefined ? written : typed;
  const spec = attributesOf(tag.constructor).get(name);
  if (!dragged || !spec) return text;
  const read = (value: string): unknown => spec.converter.parse(value, { element: tag, attribute: name });
  const parsed = text === null ? undefined : read(text);
  const before = (parsed ?? spec.fallback) as Vec3;
  const after = before.map((number, axis) => dragged[axis] ?? number);
  if (after.every((number, axis) => number === before[axis])) return text;
  let axis = -1;
  const spelt = text?.replace(NUMBER, (old) => (after[++axis] === before[axis] ? old : String(after[axis])));
  return spelt && String(read(spelt)) === String(after) ? spelt : after.join(' ');
}
