import { tagsOf } from './manifest.mjs';
import { attributeHelp } from './markdown.mjs';

/** React's own `onClick` works, since a click bubbles. */
const HEARD_BY_REACT = ['click'];

const comment = (text) => `    /** ${text.replaceAll('\n\n', ' ')} */`;

function prop(attribute) {
  const { name, keywords, type } = attribute;
  let { text } = type;
  let help = attributeHelp(attribute);
  // A plain `string` would swallow the keywords, and with them their completion.
  if (keywords?.length) text = text.replace(/string$/, '(string & {})');
  if (attribute.default === 'on') {
    // React turns `false` into a missing attribute, unless the element has a property of that very name.
    if (name.includes('-')) text = text.replace('boolean', 'true');
    else help += ' Write `"off"` if the tag may not be defined yet: until then React drops `false`.';
  }
  return `${comment(help)}\n    '${name}'?: ${text}${keywords ? ' | null' : ''} | undefined;`;
}

const handler = ({ name, description }) =>
  `${comment(description)}\n    'on${name}'?: ((event: EventOf<'${name}'>) => void) | undefined;`;

function props({ tagName, attributes, events }) {
  const handlers = events.filter(({ name }) => !HEARD_BY_REACT.includes(name)).map(handler);
  return `  '${tagName}': {\n${[...attributes.map(prop), ...handlers].join('\n')}\n  };`;
}

/** The declarations of `meep-elements/jsx`. `main` is the path from them to the main entry's. */
export const jsxTypes = (manifest, main) => `// Generated from the doc comments on the elements.
import type { DetailedHTMLProps, HTMLAttributes } from 'react';
import '${main}';

type EventOf<Name> = Name extends keyof HTMLElementEventMap ? HTMLElementEventMap[Name] : Event;

/** Each tag's own attributes and event handlers. */
export interface MeepProps {
${tagsOf(manifest).map(props).join('\n')}
}

/** React never fires these on a custom element. Write \`onended\`, \`onplay\` and \`onpause\`. */
type Unheard = \`on\${'Ended' | 'Play' | 'Pause'}\${'' | 'Capture'}\`;

type Props<Tag extends keyof MeepProps, Target = HTMLElementTagNameMap[Tag]> = MeepProps[Tag] &
  Omit<DetailedHTMLProps<HTMLAttributes<Target>, Target>, keyof MeepProps[Tag] | Unheard>;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${tagsOf(manifest)
  .map(({ tagName, description }) => `  ${comment(description)}\n      '${tagName}': Props<'${tagName}'>;`)
  .join('\n')}
    }
  }
}
`;
