import type { MixerLink } from './mixer-link.ts';

/** The mixers that a meter may read. */
export const meters = {
  live: null as MixerLink | null,
  /** The rendering that last took a step, until it is over. */
  rendering: null as MixerLink | null,
};

/** The peak amplitude that a bus has put out in the last 25 to 50 ms: in a rendering while there is one, or else live. */
export const busLevel = (name: string): number => (meters.rendering ?? meters.live)?.busLevel(name) ?? 0;
