import { ReactiveElement } from 'lit';
import { attributesOf } from '../base/attribute.ts';
import { isBuiltIn, register } from '../base/define.ts';
import { MeepElement } from '../base/meep-element.ts';
import { PlacedElement } from '../base/placed-element.ts';
import { MeshElement } from '../scene/mesh-element.ts';
import { declareAttributes, flawIn } from './declare-attributes.ts';

type TagClass = typeof PlacedElement;

/** The methods that the kit calls on a page's tag. */
const HOOKS = ['geometry', 'frame', 'changed'];
/** The base classes give these to each element, so no prototype shows them. A test keeps the list complete. */
const KIT_FIELDS = [
  ...['active', 'bodies', 'bodyMaterial', 'inHud', 'parentTag', 'scene', 'tagMaterial', 'veiled', 'worldNode'],
  ...['hasUpdated', 'isUpdatePending', 'renderRoot'],
];

/** Glass has this attribute, but the word also suits the size of a ring or a wall. */
const SHARED = 'thickness';

/** The classes whose `attributes` have been read. */
const prepared = new WeakSet<TagClass>([PlacedElement, MeshElement]);

/** The nearest class that the kit wrote. */
const kitBaseOf = (type: TagClass): TagClass =>
  type === PlacedElement || type === MeshElement || isBuiltIn(type) ? type : kitBaseOf(Object.getPrototypeOf(type));

/** A name that the page and the kit both use would break the tag in ways that are hard to trace. */
function checkNames(name: string, type: TagClass): void {
  const base = kitBaseOf(type).prototype;
  const refuse = (problem: string): never => {
    throw new TypeError(`define('${name}'): ${problem}.`);
  };
  const isKits = (member: string): boolean => KIT_FIELDS.includes(member) || member in base;
  const attributes = (Object.hasOwn(type, 'attributes') && type.attributes) || {};
  for (const [property, declaration] of Object.entries(attributes)) {
    const isTaken =
      (isKits(property) && property !== SHARED) || HOOKS.includes(property) || Object.hasOwn(type.prototype, property);
    const flaw = isTaken ? 'the tag already has a member of that name' : flawIn(property, declaration);
    if (flaw) refuse(`attributes.${property}: ${flaw}`);
  }
  for (const member of Object.getOwnPropertyNames(type.prototype)) {
    // The platform's callbacks may be overridden as on any element. Lit's `update` is easily taken for `frame`.
    const isOpen = HOOKS.includes(member) || (member in ReactiveElement.prototype && member !== 'update');
    if (isKits(member) && !isOpen) refuse(`the kit uses "${member}" itself; give yours another name`);
  }
}

/** A class's own ancestors come first, since it inherits their attributes. */
function prepare(name: string, type: TagClass): void {
  if (prepared.has(type) || isBuiltIn(type)) return;
  prepare(name, Object.getPrototypeOf(type));
  checkNames(name, type);
  if (Object.hasOwn(type, 'attributes')) declareAttributes(type);
  if (kitBaseOf(type) === Object.getPrototypeOf(type)) type.addInitializer(watchForMistakes);
  prepared.add(type);
}

/** These would otherwise leave a tag doing nothing, with no word of why. They only show on an element in a page. */
function watchForMistakes(element: ReactiveElement): void {
  const tag = element as PlacedElement;
  tag.addController({
    hostConnected() {
      for (const { property } of attributesOf(tag.constructor).values()) {
        if (!Object.hasOwn(tag, property)) continue;
        tag.fail(`has a class field that hides the attribute "${property}"; in TypeScript, write "declare" before it.`);
      }
      const scene = tag.closest('meep-scene:defined');
      if (scene && !(scene instanceof MeepElement))
        tag.fail('comes from another copy of the kit than its <meep-scene>; import both from one place.');
    },
  });
}

/** Reads a class's `attributes`, and defines it as a tag. It throws a `TypeError` for a class that could not work. */
export function define(name: string, type: new () => PlacedElement): void {
  if (!(type?.prototype instanceof PlacedElement))
    throw new TypeError(`define('${name}'): expected a class that extends PlacedElement or MeshElement.`);
  prepare(name, type.prototype.constructor as TagClass);
  register(name, type);
}
