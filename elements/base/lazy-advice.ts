import { LazyModule } from '../../engine/core/lazy-module.ts';

const advice = new LazyModule(() => import('./tag-advice.ts'));

/** Holds the last advice that had to wait for its code, so that a scene's `ready` can wait too. */
export const advising: Promise<void>[] = [];

/** Calls `use` with the code that words advice, at once if it is here. */
export function advise(use: (code: NonNullable<typeof advice.current>) => void): void {
  if (advice.current) use(advice.current);
  // It is only advice, so a page whose network fails is not troubled with a second problem.
  else advising[0] = advice.load().then(use, () => {});
}
