import { KIT_TAGS } from './define.ts';
import { nearMiss } from './markup-checks.ts';
import { firstOfItsKind, report } from './problems.ts';

/** The milliseconds that a page has to define a tag of its own, once it has loaded. */
const GRACE = 500;

type Root = Document | ShadowRoot | Element;

const seen = new WeakSet<Element>();
const unsearched = new Set<Root>();
let observer: MutationObserver | undefined;

function whenLoaded(work: () => void, signal?: AbortSignal): void {
  if (document.readyState === 'complete') work();
  else addEventListener('load', work, { once: true, signal });
}

function judge(element: Element): void {
  const { localName: name } = element;
  if (!element.isConnected) return void seen.delete(element);
  if (customElements.get(name)) return;
  const prefix = name.slice(0, name.indexOf('-') + 1);
  const siblings = [...KIT_TAGS.keys()].flatMap((tag) => (tag.startsWith(prefix) ? tag.slice(prefix.length) : []));
  const meant = nearMiss(name.slice(prefix.length), siblings);
  // Other prefixes are not the kit's alone. With only the audio tags loaded, the rest may be yet to come.
  if (!meant && !(prefix === 'meep-' && KIT_TAGS.has('meep-scene'))) return;
  const problem = `is no tag of the kit as it was imported, and the page has not defined it${meant ? `; did you mean <${prefix}${meant}>?` : '.'}`;
  report(element, 'warning', problem, undefined, firstOfItsKind(element, name));
}

/** It is judged when its scene is ready without it, or else when the page has had its time. */
function suspect(element: Element): void {
  if (seen.has(element) || !/^(meep|audio|acoustic|probe|sdf|segmented)-/.test(element.localName)) return;
  // The sound button's holder needs no class.
  if (customElements.get(element.localName) || element.shadowRoot) return;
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

function search(root: Root): void {
  if (root instanceof Element) suspect(root);
  root.querySelectorAll(':not(:defined)').forEach(suspect);
}

function searchSoon(root: Root): void {
  if (!unsearched.size) {
    const searchAll = (): void => {
      unsearched.forEach(search);
      unsearched.clear();
    };
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', searchAll, { once: true });
    else queueMicrotask(searchAll);
  }
  unsearched.add(root);
}

/** Warns of misspelt tags around the outermost tag of a document or shadow root, and inside it from now on. */
export function watchForUnknownTags(outermost: Element): void {
  searchSoon(outermost.getRootNode() as Root);
  observer ??= new MutationObserver((records) => {
    for (const { addedNodes } of records) for (const node of addedNodes) if (node instanceof Element) searchSoon(node);
  });
  observer.observe(outermost, { childList: true, subtree: true });
}

// A page's only tag may be the misspelt one.
if (globalThis.document?.readyState) searchSoon(document);
