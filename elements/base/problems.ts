import { textOf } from './converters.ts';

/** `meep-error` or `meep-warning`. It bubbles, and crosses shadow roots. */
export class ProblemEvent extends Event {
  constructor(
    type: 'meep-error' | 'meep-warning',
    readonly message: string,
  ) {
    super(type, { bubbles: true, composed: true });
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'meep-error': ProblemEvent;
    'meep-warning': ProblemEvent;
  }
}

const lastLogged = new WeakMap<Element, Map<string, 'error' | 'warning'>>();

/** What an element has reported lately, with the level of each message. */
export const problemsOf = (element: Element): Map<string, 'error' | 'warning'> => lastLogged.get(element) ?? new Map();

/** A script that sets a new bad value every frame must not fill the memory. */
const REMEMBERED_MESSAGES = 32;

export const nameOf = ({ localName, id }: Element): string => `<${localName}${id && ` id="${id}"`}>`;

const kindsByPlace = new WeakMap<object, Set<string>>();

/** False when its scene has had this kind of problem already, as it will when a loop makes a thousand tags alike. */
export function firstOfItsKind(element: Element, kind: string): boolean {
  const place = element.closest('meep-scene') ?? element.parentNode ?? element;
  const kinds = kindsByPlace.get(place) ?? new Set<string>();
  kindsByPlace.set(place, kinds);
  return kinds.size < kinds.add(kind).size;
}

/** Fires the event, and writes to the console unless this element has already said the same or it is not `news`. */
export function report(
  element: Element,
  level: 'error' | 'warning',
  problem: string,
  speaker = nameOf(element),
  news = true,
): void {
  const message = `${speaker} ${problem}`;
  const logged = problemsOf(element);
  if (!logged.has(message)) {
    if (logged.size === REMEMBERED_MESSAGES) logged.clear();
    lastLogged.set(element, logged.set(message, level));
    // It is passed through `%s`, so that a `%c` in the user's text stays text.
    if (news)
      console[level === 'error' ? 'error' : 'warn'](...(message.includes('%') ? ['%s', message] : [message]), element);
  }
  element.dispatchEvent(new ProblemEvent(`meep-${level}`, message));
}

/** `name="value"`, cut short when it is as long as a data URL. */
export function quote(name: string, value: unknown): string {
  const written = Array.isArray(value) ? value.map(textOf).join(' ') : textOf(value);
  return `${name}="${written.length > 300 ? `${written.slice(0, 100)}…` : written}"`;
}
