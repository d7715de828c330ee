// What the page and a bake's worker say to each other.
import type { Vec3 } from '../../core/vec3.ts';
import type { MirrorUpdate } from '../mirror/feed.ts';
import type { Cover } from '../openings/survey/cover.ts';
import type { LayoutSettings, ProbeLayout } from '../probes/layout.ts';
import type { Measurement, TraceSettings } from '../reflections/tracer.ts';
import type { ValveIds } from './valve.ts';
import type { Variants } from './variants.ts';

export const BAKE_ROLE = 'baker';

/** With every valve open. */
export interface Measured extends Pick<Measurement, 'reverberation' | 'influence'> {
  /** Only where a valve matters. */
  readonly variants?: Variants;
}

export type Traced = Measured & Pick<Measurement, 'rays'>;

export interface Jobs {
  /** Text is a refusal. */
  place(settings: LayoutSettings): ProbeLayout | string;
  /** How much the edits to these bodies, and these new valves, disturb each probe. */
  assess(edited: number[], valves: ValveIds[], probes: { point: Vec3; measured: Measured }[]): number[];
  /** Measures as many of the points as it can in a short while, from the first. */
  trace(points: Vec3[], settings: TraceSettings, valves: ValveIds[]): Traced[];
  /** The enclosed air that these rooms leave out. A body of it that holds one of the `known` points keeps that. */
  survey(rooms: Cover[], known: Vec3[]): Vec3[];
}

export type BakeRequest = { update: MirrorUpdate } | { job: keyof Jobs; args: unknown[] };
