// What the page and a bake's worker say to each other.
import type { Vec3 } from '../../../core/vec3.ts';
import type { MirrorUpdate } from '../../mirror/feed.ts';
import type { BodyRecord } from '../../mirror/record.ts';
import type { LayoutSettings, ProbeLayout } from '../layout.ts';
import type { Measurement, TraceSettings } from '../trace/tracer.ts';

/** By id. Under the negative of its id is how a body was before an edit, which is in no ray's way. */
export type Bodies = ReadonlyMap<number, BodyRecord>;

export type Measured = Pick<Measurement, 'reverberation' | 'influence'>;

export interface Jobs {
  /** Text is a refusal. */
  place(settings: LayoutSettings): ProbeLayout | string;
  /** How much the edits to these bodies disturb each probe. */
  assess(edited: number[], probes: { point: Vec3; measured: Measured }[]): number[];
  /** Measures as many of the points as it can in a short while, from the first. */
  trace(points: Vec3[], settings: TraceSettings): Measurement[];
}

export type Request = { update: MirrorUpdate } | { job: keyof Jobs; args: unknown[] };

/** A worker first says which lock it holds for as long as it lives, and then answers each job in turn. */
export type Reply = { lock: string | null } | { result: unknown };
