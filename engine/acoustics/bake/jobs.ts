// What the page and a bake's worker say to each other.
import type { Greeting } from '../../core/lifeline.ts';
import type { Vec3 } from '../../core/vec3.ts';
import type { MirrorUpdate } from '../mirror/feed.ts';
import type { BodyRecord } from '../mirror/record.ts';
import type { Cover } from '../openings/survey/cover.ts';
import type { LayoutSettings, ProbeLayout } from '../probes/layout.ts';
import type { Measurement, TraceSettings } from '../reflections/tracer.ts';
import type { ValveIds } from './valve.ts';
import type { Variants } from './variants.ts';

/** By id. Those under a negative id are in no ray's way: a body as it was before an edit, or a part of a shut valve. */
export type Bodies = ReadonlyMap<number, BodyRecord>;

/** With every valve open. */
export interface Measured extends Pick<Measurement, 'reverberation' | 'influence'> {
  /** Only where a valve matters. */
  readonly variants?: Variants;
}

export type Traced = Measured & Pick<Measurement, 'rays'>;

export function editedBetween(before: Bodies, after: Bodies): number[] {
  const edited: number[] = [];
  for (const [id, record] of after) if (before.get(id) !== record) edited.push(id);
  for (const id of before.keys()) if (!after.has(id)) edited.push(id);
  return edited;
}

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

export type Request = { update: MirrorUpdate } | { job: keyof Jobs; args: unknown[] };

/** A worker first says which lock it holds for as long as it lives, and then answers each job in turn. */
export type Reply = Greeting | { result: unknown };
