import type { AcousticOverrides } from '../../../engine/world/acoustic-material.ts';
import type { Body, BodyFlags } from '../../../engine/world/body.ts';

export const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

export interface Settings {
  readonly flags: BodyFlags;
  readonly acoustics: AcousticOverrides;
}

/** Sets only what differs, since a change of either starts a bake. */
export function giveSettings(body: Body, { flags, acoustics }: Settings): void {
  if (!isSame(body.flags, flags)) body.flags = flags;
  if (!isSame(body.acoustics, acoustics)) body.acoustics = acoustics;
}
