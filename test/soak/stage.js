// The elements under test: making them, finding them, and writing down what is done to them.
import { attributesOf } from '../../elements/base/attribute.ts';
import { fileNames } from './files.js';
import { habitOf } from './habits.js';
import { tags } from './meters.js';
import { Values } from './values.js';

const MOST_SET_ASIDE = 6;

export const specsOf = (tag) => attributesOf(tags.get(tag));

export class Stage {
  root = document.body.appendChild(document.createElement('main'));
  /** It is moved and taken out like any other, but always comes back. */
  scene = this.root.appendChild(document.createElement('meep-scene'));
  /** Elements that were removed, and may be put back. */
  aside = [];
  /** Weak references to all that were made. */
  made = [];

  #names = new WeakMap([
    [this.root, 'root'],
    [this.scene, 'scene'],
  ]);

  constructor(dice, log) {
    Object.assign(this, { dice, log });
    this.values = new Values(dice, (...wanted) => `#${dice.pick(this.all(wanted.join() || '[id]'))?.id || 'none'}`);
  }

  all(selector = '*') {
    return [...this.root.querySelectorAll(selector)];
  }

  /** An element with that tag, which is added if there is none. */
  some(tag) {
    return this.dice.pick(this.all(tag)) ?? this.add(tag);
  }

  add(tag, parent = this.parentFor(tag)) {
    const { attributes, fixed, children } = habitOf(tag);
    const element = this.make(tag);
    const early = this.dice.next() < 0.5;
    if (early) this.call(parent, 'append', element);
    for (const name of attributes) this.set(element, name, this.values.usual(element, specsOf(tag).get(name)));
    for (const [name, value] of Object.entries(fixed)) this.set(element, name, value);
    for (const child of children) this.add(child, element);
    if (!early) this.call(parent, 'append', element);
    return element;
  }

  make(tag) {
    return this.adopt(document.createElement(tag));
  }

  adopt(element) {
    element.id = `${element.localName.split('-').at(-1)}${this.made.push(new WeakRef(element))}`;
    this.#names.set(element, element.id);
    return element;
  }

  /** Mostly a usual one, and sometimes any element at all. */
  parentFor(tag) {
    const { next, pick } = this.dice;
    if (next() < 0.12) return pick([this.root, ...this.all()]);
    const kind = pick(habitOf(tag).parents);
    if (!kind) return this.root;
    return (kind === 'meep-scene' && next() < 0.9 ? null : pick(this.all(kind))) ?? this.scene;
  }

  remove(element) {
    this.call(element, 'remove');
    if (element !== this.scene && this.aside.push(element) > MOST_SET_ASIDE) this.aside.shift();
  }

  set(element, name, value) {
    this.call(element, 'setAttribute', name, value);
  }

  assign(element, property, value) {
    this.log(`${this.show(element)}.${property} = ${this.show(value)}`);
    element[property] = value;
  }

  call(target, method, ...args) {
    this.log(`${this.show(target)}.${method}(${args.map((value) => this.show(value)).join(', ')})`);
    return target[method](...args);
  }

  show(value) {
    if (value instanceof Element) return this.#names.get(value) ?? `<${value.localName}>`;
    if (value instanceof Event) return `new Event('${value.type}')`;
    if (typeof value === 'string') return `'${fileNames.get(value) ?? value.slice(0, 80)}'`;
    if (Array.isArray(value)) return `[${value.map((item) => this.show(item))}]`;
    if (value?.[Symbol.toStringTag] === 'Module') return 'kit';
    if (typeof value !== 'object' || !value) return String(value);
    return `{ ${Object.entries(value).map(([key, item]) => `${key}: ${this.show(item)}`)} }`;
  }
}
