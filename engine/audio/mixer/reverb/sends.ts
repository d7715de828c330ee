import type { Route } from '../buses/route.ts';
import { SENDS, type VoiceMix } from '../commands.ts';
import { dropOverflow, glide } from '../../spatializer/weights.ts';

/** How much of a voice goes to each band of each reverb. */
export class Sends {
  /** Each one's gain at the start of the block and at its end. */
  readonly gains = new Float32Array(2 * SENDS);

  private readonly weights = new Float64Array(SENDS);
  private readonly targets = new Float64Array(SENDS);
  private active = false;
  /** That of its route at the end of the last block, if it was sending then. */
  private lastReach = NaN;

  aim({ sends, volume }: VoiceMix): void {
    if (!sends && !this.active) return;
    for (let i = 0; i < SENDS; i++) this.targets[i] = sends ? sends[i] * volume : 0;
    dropOverflow(this.targets);
    this.active = true;
  }

  settle(): void {
    this.weights.set(this.targets);
  }

  silence(): void {
    this.weights.fill(0);
  }

  /** Moves on by a block, over which the fader moves too. Returns whether there is anything to send. */
  advance(keep: number, faderBefore: number, fader: number, route: Route | null): boolean {
    if (!this.active) return false;
    const { weights, targets, gains } = this;
    const reach = route ? route.reach : NaN;
    const before = faderBefore * (this.lastReach >= 0 ? this.lastReach : reach);
    let active = false;
    for (let i = 0; i < SENDS; i++) {
      gains[2 * i] = weights[i] * before;
      weights[i] = glide(weights[i], targets[i], keep);
      gains[2 * i + 1] = weights[i] * fader * reach;
      active ||= weights[i] !== 0;
    }
    this.active = active;
    this.lastReach = active ? reach : NaN;
    return true;
  }
}
