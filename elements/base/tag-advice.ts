// What is said of undefined tags. A page that has none never fetches this.
import { KIT_TAGS } from './define.ts';
import { nearMiss } from './near-miss.ts';
import { firstOfItsKind, report } from './problems.ts';

/** The milliseconds that a page has to define a tag of its own, once it has loaded. */
const GRACE = 500;

/** The tags of every entry, loaded or not. A test holds this to what the full entry defines. */
export const ALL_TAGS = `meep-scene meep-group meep-model meep-node meep-material meep-csg meep-box meep-plane
  meep-sphere meep-capsule meep-cylinder meep-camera meep-light meep-label meep-inspector audio-bus audio-duck
  audio-effect audio-event audio-emitter audio-trigger audio-random audio-sequence audio-blend audio-switch audio-clip
  audio-listener acoustic-room acoustic-door acoustic-field probe-gi sdf-proxy segmented-resource-bar`.split(/\s+/);

const seen = new WeakSet<Element>();

function whenLoaded(work: () => void, signal?: AbortSignal): void {
  if (document.readyState === 'complete') work();
  else addEventListener('load', work, { once: true, signal });
}

/** What to say of an undefined tag, or `null` if it is probably no concern of the kit's. */
function problemWith(name: string): string | null {
  // With only the audio tags loaded, the rest may be yet to come.
  const hasScene = KIT_TAGS.has('meep-scene');
  if (ALL_TAGS.includes(name)) {
    return hasScene
      ? 'is a tag of the kit, but not of the entry that was imported; import all of meep-elements.'
      : null;
  }
  const prefix = name.slice(0, name.indexOf('-') + 1);
  const siblings = [...ALL_TAGS, ...KIT_TAGS.keys()].flatMap((tag) =>
    tag.startsWith(prefix) ? tag.slice(prefix.length) : [],
  );
  const meant = nearMiss(name.slice(prefix.length), siblings);
  // Other libraries use the other prefixes too.
  if (!meant && !(prefix === 'meep-' && hasScene)) return null;
  return `is no tag of the kit, and the page has not defined it${meant ? `; did you mean <${prefix}${meant}>?` : '.'}`;
}

function judge(element: Element): void {
  const { localName: name } = element;
  if (!element.isConnected) return void seen.delete(element);
  const problem = customElements.get(name) ? null : problemWith(name);
  if (problem) report(element, 'warning', problem, undefined, firstOfItsKind(element, name));
}

/** Judges an undefined tag once its scene is ready, or else once the page has had time to define it. */
export function suspect(element: Element): void {
  if (seen.has(element)) return;
  seen.add(element);
  const waiting = new AbortController();
  const { signal } = waiting;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const decide = (): void => {
    waiting.abort();
    clearTimeout(timer);
    judge(element);
  };
  whenLoaded(() => (timer = setTimeout(decide, GRACE)), signal);
  element.closest('meep-scene')?.addEventListener('meep-ready', decide, { signal });
}
