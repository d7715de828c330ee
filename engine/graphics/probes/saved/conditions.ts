import { TimeSlices } from '../../../core/time-slices.ts';
import type { Body } from '../../../world/body.ts';
import type { World } from '../../../world/world.ts';
import { shiningLights } from '../../lights/chosen-lights.ts';
import type { Look } from '../../look.ts';
import type { GiSettings } from '../settings.ts';
import { fingerprintOfBodies, fingerprintOfLights } from './fingerprint.ts';
import { isSameSky, summaryOfSky } from './sky-summary.ts';

export type Lattice = Pick<GiSettings, 'spacing' | 'cascades'>;

/** All that the probes' light depends on. */
export interface Conditions extends Lattice {
  /** Of the bodies that stay where they are, and of those that are not expected to. */
  readonly fingerprint: bigint;
  readonly moving: bigint;
  readonly lights: bigint;
  readonly sky: Float32Array;
}

const meetsLight = ({ node, flags }: Body): boolean => node.shown && flags.visible && (flags.gi || flags.shadows);
const moves = ({ flags, animated }: Body): boolean => flags.dynamic || animated === true;

export async function conditionsOf(world: World, look: Look, { spacing, cascades }: Lattice): Promise<Conditions> {
  const slices = new TimeSlices();
  const bodies = [...world.bodies].filter(meetsLight);
  const staying = bodies.filter((body) => !moves(body));
  return {
    spacing,
    cascades,
    lights: fingerprintOfLights(shiningLights(world.lights)),
    fingerprint: await fingerprintOfBodies(staying, slices),
    moving: await fingerprintOfBodies(bodies.filter(moves), slices),
    sky: await summaryOfSky(look, slices),
  };
}

/** Says what the saved light was traced with that has changed, or gives `null` if it still holds. */
export function staleness(saved: Conditions, now: Conditions): string | null {
  const differences = [
    saved.fingerprint !== now.fingerprint && 'other geometry or materials',
    saved.lights !== now.lights && 'other lights',
    !isSameSky(saved.sky, now.sky) && 'another sky',
    saved.spacing !== now.spacing && `spacing="${saved.spacing ?? 'auto'}"`,
    saved.cascades !== now.cascades && `cascades="${saved.cascades ?? 'auto'}"`,
  ];
  return differences.filter(Boolean).join(' and ') || null;
}
