import type { History } from '../history.ts';

/**
 * Has the browser ask before a reload drops unsaved edits, even with the inspector shut or removed. A scene that has
 * left the page has nothing that could still be saved, and must be free to be collected.
 */
export function guardEdits(history: History, scene: Element): void {
  const ask = askingFor(new WeakRef(scene));
  history.changed.listen(() => {
    if (history.unsaved.size) addEventListener('beforeunload', ask);
    else removeEventListener('beforeunload', ask);
  });
}

/** This is a function apart so that the listener's closure does not hold the scene. */
function askingFor(scene: WeakRef<Element>): (event: BeforeUnloadEvent) => void {
  return (event) => void (scene.deref()?.isConnected && event.preventDefault());
}
