// A story named `<tag>` is that tag's own: it gets a control for each attribute, and writes its arguments to the tag.
import tags from 'virtual:tags';
import { choice, color, slider } from '../stories/support/controls.js';

function controlOf({ type: { text }, keywords, accepts }) {
  const [, min, max] = /^a number from (\S+) to (\S+)$/.exec(accepts) ?? [];
  if (text.startsWith('boolean')) return { control: 'boolean' };
  if (!text.endsWith('string')) return choice(...keywords);
  if (accepts === 'a CSS colour') return color;
  if (max - min <= 1) return slider(Number(min), Number(max));
  return { control: /^a (whole )?number[^,]*$/.test(accepts) ? 'number' : 'text' };
}

/** Storybook takes the short form of a control only from a story. */
const inFull = ({ control, ...rest }) => ({ ...rest, control: control.type ? control : { type: control } });

export function withTagControls({ name, argTypes, initialArgs }) {
  const tag = tags[/^<([\w-]+)>$/.exec(name)?.[1]];
  if (!tag) return argTypes;
  const attributes = new Map(tag.attributes.map((attribute) => [attribute.name, attribute]));
  // Those that the story sets come first, and the rest follow in their groups.
  const names = new Set([...Object.keys(initialArgs), ...attributes.keys()]);
  const entries = [...names].map((name) => {
    const attribute = attributes.get(name);
    const own = argTypes[name] ?? {};
    if (!attribute) return [name, { name, ...own, table: { category: 'This story' } }];
    const table = {
      category: name in initialArgs ? undefined : (attribute.group ?? 'More'),
      type: { summary: attribute.accepts },
      defaultValue: { summary: attribute.default },
    };
    return [
      name,
      { name, description: attribute.description, table, ...(own.control ? own : inFull(controlOf(attribute))) },
    ];
  });
  return Object.fromEntries(entries);
}
