import { LazyModule } from '../../engine/core/lazy-module.ts';
import type { Loading } from '../../engine/scene/loading.ts';
import { advise, advising } from './lazy-advice.ts';

/** How the kit's tags begin. A test holds this to what the full entry defines. */
export const KIT_PREFIX = /^(meep|audio|acoustic|probe|sdf|segmented)-/;

type Root = Document | ShadowRoot | Element;

const advice = new LazyModule(() => import('./tag-advice.ts'));
/** The roots to search next, and the scenes whose `ready` is to wait for what is found. */
const unsearched = new Set<Root>();
const waiting = new Set<Loading>();
let observer: MutationObserver | undefined;

/** <meep-sound-button> is only a holder of a shadow root, and needs no class. */
const isSuspect = (element: Element): boolean =>
  KIT_PREFIX.test(element.localName) && !customElements.get(element.localName) && !element.shadowRoot;

function searchAll(): void {
  const suspects = [...unsearched]
    .flatMap((root) => [...(root instanceof Element ? [root] : []), ...root.querySelectorAll(':not(:defined)')])
    .filter(isSuspect);
  if (suspects.length) advise(advice, ({ suspect }) => suspects.forEach(suspect));
  for (const advised of advising.values()) for (const loading of waiting) void loading.track(advised);
  unsearched.clear();
  waiting.clear();
}

function searchSoon(root: Root): void {
  if (!unsearched.size) {
    if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', searchAll, { once: true });
    else queueMicrotask(searchAll);
  }
  unsearched.add(root);
}

/** Warns of misspelt tags around the outermost tag of a document or shadow root, and inside it from now on. */
export function watchForUnknownTags(outermost: Element, loading?: Loading): void {
  if (loading) waiting.add(loading);
  searchSoon(outermost.getRootNode() as Root);
  observer ??= new MutationObserver((records) => {
    for (const { addedNodes } of records) for (const node of addedNodes) if (node instanceof Element) searchSoon(node);
  });
  observer.observe(outermost, { childList: true, subtree: true });
}

// A page's only tag may be the misspelt one.
if (globalThis.document?.readyState) searchSoon(document);
