import { SoundTree } from '../../engine/audio/events/sound-tree.ts';
import type { Described } from './describe.ts';

export type HeldFiles = Pick<SoundTree, 'settled' | 'problems' | 'matches' | 'retain' | 'release'>;

/**
 * Keeps a sound's files loaded, so that it starts at once. A long file that has no place is left to stream. If `kept`
 * has the same files it is held again, so that an edit of some other setting does not fetch again those that failed.
 */
export const holdFiles = ({ root }: Described, spatial: boolean, kept: HeldFiles | null): HeldFiles | null =>
  root && (kept?.matches(root, !spatial) ? kept.retain() : SoundTree.acquire(root, !spatial));
