// What the page and a bake's worker say to each other.
import type { Vec3 } from '../../core/vec3.ts';
import type { MirrorUpdate } from '../mirror/feed.ts';
import type { RoomBox } from '../openings/coverage/coverage.ts';
import type { LayoutSettings, ProbeLayout } from '../probes/layout.ts';
import type { Measurement, TraceSettings } from '../reflections/tracer.ts';
import type { BakedDoorIds } from './doors/baked-door.ts';
import type { Variants } from './doors/variants.ts';

export const BAKE_ROLE = 'baker';

/** What a probe has measured with every door open. */
export interface Measured extends Pick<Measurement, 'reverberation' | 'influence'> {
  /** It is left out where no door affects the probe. */
  readonly variants?: Variants;
}

export type Traced = Measured & Pick<Measurement, 'rays'>;

export interface Jobs {
  /** Lays out the probes, or returns why the settings would need too many. */
  place(settings: LayoutSettings): ProbeLayout | string;
  /** Estimates how much the edits to these bodies, and these new doors, disturb each probe. */
  assess(edited: number[], doors: BakedDoorIds[], probes: { point: Vec3; measured: Measured }[]): number[];
  /** Measures as many of the points as it can in a short while, from the first. */
  trace(points: Vec3[], settings: TraceSettings, doors: BakedDoorIds[]): Traced[];
  /** The enclosed air that these rooms leave out. A body of it that holds one of the `known` points keeps that. */
  findUncoveredAir(rooms: RoomBox[], known: Vec3[]): Vec3[];
}

export type BakeRequest = { update: MirrorUpdate } | { job: keyof Jobs; args: unknown[] };
