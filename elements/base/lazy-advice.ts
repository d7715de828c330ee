import type { LazyModule } from '../../engine/core/lazy-module.ts';

/** For each module, the last advice that had to wait for it, so that a scene's `ready` can wait too. */
export const advising = new Map<object, Promise<void>>();

/** Calls `use` with the code that words advice, at once if it is here. */
export function advise<Code>(advice: LazyModule<Code>, use: (code: Code) => void): void {
  if (advice.current) use(advice.current);
  // It is only advice, so a page whose network fails is not troubled with a second problem.
  else
    advising.set(
      advice,
      advice.load().then(use, () => {}),
    );
}
