/** Something that moves by the clock. */
export interface Ticking {
  /** Draws it as it is at a time in seconds. Returns when that must next be done: 0 for every frame, or `Infinity`. */
  tick(now: number): number;
}

/** All that is moving, each with the time at which it must next be drawn. */
const ticking = new Map<Ticking, number>();
let frame = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
let timerDue = Infinity;

export const seconds = (): number => performance.now() / 1000;

function run(): void {
  clearTimeout(timer);
  frame = 0;
  timerDue = Infinity;
  const now = seconds();
  for (const [item, due] of ticking) tickAt(item, due <= now ? item.tick(now) : due);
}

/** Schedules an item's next tick. All items share one animation frame and one timer, and neither runs while none is due. */
export function tickAt(item: Ticking, due: number): void {
  if (due === Infinity) ticking.delete(item);
  else ticking.set(item, due);
  if (!due) frame ||= requestAnimationFrame(run);
  else if (due < timerDue) {
    clearTimeout(timer);
    timerDue = due;
    // A longer delay would overflow, and ring at once.
    timer = setTimeout(() => (frame ||= requestAnimationFrame(run)), Math.min((due - seconds()) * 1000, 2 ** 30));
  }
}
