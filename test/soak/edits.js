// The kinds of edit. Tags and attributes are dealt from shuffled decks, so that each has its turn.
import { habitOf } from './habits.js';
import { tags } from './meters.js';
import { specsOf } from './stage.js';

/** With more elements than this, each addition is paid for by a removal. */
const MOST_ELEMENTS = 70;
const MOST_SCENES = 2;

/** Returns a function that gives every item once before it repeats any. */
export function deck(dice, items) {
  let left = [];
  return () => {
    if (!left.length) left = [...items];
    return left.splice(dice.integer(left.length), 1)[0];
  };
}

export const allAttributes = () =>
  [...tags.keys()].flatMap((tag) => [...specsOf(tag).values()].map((spec) => [tag, spec]));

/** Each kind, as `[weight, edit]`. `note` is told what took part. */
export function editsOf(stage, note) {
  const { dice, values } = stage;
  const nextAttribute = deck(dice, allAttributes());
  const anyElement = () => dice.pick(stage.all()) ?? stage.scene;

  const onAttribute = (edit) => () => {
    const [tag, spec] = nextAttribute();
    note(`${tag} ${spec.attribute}`);
    edit(stage.some(tag), spec);
  };
  const onTag = (verb, edit) => {
    const nextTag = deck(dice, [...tags.keys()]);
    return () => {
      const tag = nextTag();
      note(`${verb} ${tag}`);
      edit(tag);
    };
  };
  const move = (element, parent) => {
    if (element.contains(parent)) parent = element.parentElement ?? stage.root;
    stage.call(parent, dice.pick(['append', 'prepend']), element);
  };
  const thin = () => {
    for (const [selector, most] of [
      ['meep-scene', MOST_SCENES],
      ['*', MOST_ELEMENTS],
    ]) {
      for (let all; (all = stage.all(selector)).length > most;) {
        const spare = dice.pick(all.filter((element) => !element.contains(stage.scene)));
        if (!spare) break;
        stage.remove(spare);
      }
    }
  };
  const growing = (edit) => () => (edit(), thin());

  return {
    'a usual value': [
      24,
      onAttribute((element, spec) => stage.set(element, spec.attribute, values.usual(element, spec))),
    ],
    'an extreme value': [
      10,
      onAttribute((element, spec) => stage.set(element, spec.attribute, values.extreme(element, spec))),
    ],
    'a bad value': [
      8,
      onAttribute((element, spec) => stage.set(element, spec.attribute, values.bad(element, spec) ?? '')),
    ],
    'a property': [
      6,
      onAttribute((element, { property }) => {
        stage.assign(element, property, dice.pick([values.object(), values.object(), element[property], anyElement()]));
      }),
    ],
    'an extreme place or size': [
      3,
      () => {
        const element = dice.pick(stage.all('[position]')) ?? stage.add('meep-box');
        const specs = [...(tags.has(element.localName) ? specsOf(element.localName).values() : [])];
        const spec = dice.pick(
          specs.filter(({ attribute }) => /^(position|scale|size|radius|height|look-at)$/.test(attribute)),
        );
        if (spec) stage.set(element, spec.attribute, values.extreme(element, spec));
      },
    ],
    'an attribute removed': [
      8,
      () => {
        const element = dice.pick([anyElement(), anyElement(), stage.scene]);
        const names = element.getAttributeNames().filter((name) => name !== 'id');
        stage.call(element, 'removeAttribute', dice.pick(names) ?? 'hidden');
      },
    ],
    "one of the platform's attributes": [
      3,
      () => {
        const element = anyElement();
        const [name, value] = dice.pick([
          ['hidden', ''],
          ['slot', dice.pick(['hud', 'poster', 'fallback', 'none'])],
          ['id', anyElement().id],
          ['tabindex', '0'],
          ['style', dice.pick(['width: 0', 'width: 1px; height: 1px', 'width: 37px; height: 13px', 'display: none'])],
        ]);
        stage.set(element, name, value);
      },
    ],
    'a tag added': [9, growing(onTag('add', (tag) => stage.add(tag)))],
    'a tag moved': [8, onTag('move', (tag) => move(stage.some(tag), stage.parentFor(tag)))],
    'a tag removed': [5, onTag('remove', (tag) => stage.remove(stage.some(tag)))],
    'a tag put back': [
      3,
      growing(() => {
        const element = stage.aside.splice(dice.integer(stage.aside.length), 1)[0] ?? stage.scene;
        const [name] = habitOf(element.localName).attributes;
        if (name) stage.set(element, name, values.usual(element, specsOf(element.localName).get(name)));
        move(element, stage.parentFor(element.localName));
      }),
    ],
    'a tag copied': [
      1,
      growing(() => {
        const original = dice.pick(stage.all().filter((element) => !element.contains(stage.scene)));
        if (!original) return;
        const copy = stage.call(original, 'cloneNode', true);
        for (const element of [copy, ...copy.querySelectorAll('*')]) stage.adopt(element);
        stage.call(original, 'after', copy);
      }),
    ],
    'a tag wrapped': [
      1,
      growing(() => {
        const [element, wrapper] = [anyElement(), stage.make('div')];
        if (dice.next() < 0.5) stage.call(wrapper, 'attachShadow', { mode: 'open' }).innerHTML = '<p><slot></slot></p>';
        stage.call(element, 'before', wrapper);
        stage.call(wrapper, 'append', element);
      }),
    ],
  };
}
