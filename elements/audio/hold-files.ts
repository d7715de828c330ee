import { SoundTree } from '../../engine/audio/events/sound-tree.ts';
import type { Described } from './describe.ts';

export type HeldFiles = Pick<SoundTree, 'settled' | 'errors' | 'release'>;

/** Keeps a sound's files loaded, so that it starts at once. A long file that has no place is left to stream. */
export const holdFiles = ({ root }: Described, spatial: boolean): HeldFiles | null =>
  root && SoundTree.acquire(root, !spatial);
