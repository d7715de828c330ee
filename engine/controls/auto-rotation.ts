/** Seconds after the user has let go before it turns again, and seconds that it then takes to gather speed. */
const PAUSE = 2;
const RUN_UP = 1;

/** The seconds of turning that are done by some time after the user let go. Its slope rises evenly from 0 to 1. */
function turningBy(idle: number): number {
  const time = Math.max(idle - PAUSE, 0);
  return time < RUN_UP ? time ** 2 / (2 * RUN_UP) : time - RUN_UP / 2;
}

/** Paces a turn that gives way to the user. How far it gets does not depend on the frame rate. */
export class AutoRotation {
  #idle = PAUSE + RUN_UP;

  interrupt(): void {
    this.#idle = 0;
  }

  /** Returns how many seconds' worth to turn. */
  advance(dt: number): number {
    const before = turningBy(this.#idle);
    const turned = turningBy(this.#idle + dt) - before;
    this.#idle = Math.min(this.#idle + dt, PAUSE + RUN_UP);
    return turned;
  }
}
