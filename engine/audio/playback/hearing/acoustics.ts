// What the acoustic tags add to a soundscape. They bring the code, so a page without them loads none of it.
import type { PathSolver } from '../../../acoustics/propagation.ts';
import type { SoundMix } from '../../events/voicing.ts';
import type { MixerLink } from '../../mixer/mixer-link.ts';
import type { Ear } from './ear.ts';
import type { Stage } from '../stage.ts';

/** All the ways by which one sound reaches a stage's ear. */
export interface Ways extends PathSolver {
  /** Whether its mix will change though nothing moves. */
  readonly gliding: boolean;
  /** It is to serve another sound. */
  reset(): void;
  /** Puts its arrivals and sends in a mix. */
  fill(mix: SoundMix, ear: Ear, delay: number): void;
}

/** The acoustics as one stage hears them. */
export interface Surroundings {
  /** Rises when ways must be solved again, though neither their ends nor any body has moved. */
  readonly revision: number;
  /** When the tail of its last sound will have died, on the mixer's clock; infinite while one plays, or after that. */
  readonly due: number;
  createWays(): Ways;
  /** Comes before a stage's channels are sent. Returns true if all of them must be. */
  prepare(link: MixerLink, sounding: boolean): boolean;
  /** Resolves when the answers of other threads are in. */
  settled(): Promise<unknown>;
  dispose(): void;
}

export interface Acoustics {
  surround(stage: Stage): Surroundings;
}
