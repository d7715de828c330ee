import type { PassFrame } from '../passes/pass.ts';
import type { SampledEmitters } from './emitters/sampled.ts';
import type { Finishes } from './finishes.ts';
import type { Recipe } from './pipelines.ts';
import type { Tracer } from './tracer.ts';

/** What rays meet, and what lights their hits. */
export interface RayScene {
  readonly frame: PassFrame;
  readonly tracer: Tracer;
  readonly emitters: SampledEmitters;
  /** The overrides of hit-light.wgsl. */
  readonly lightTraits: Readonly<Record<string, number>>;
  readonly finishes: Readonly<Finishes['constants']>;
}

export const skyConstants = ({ sky }: PassFrame): Record<string, number> => ({
  PANORAMA: Number(Boolean(sky.panorama)),
});

/** The part of a recipe for a shader that traces rays and lights their hits. `more` are its other overrides. */
export const tracing = (
  { frame, tracer, emitters, lightTraits }: RayScene,
  more: Record<string, number>,
): Pick<Recipe, 'traces' | 'constants'> => ({
  traces: [tracer, emitters],
  constants: { ...tracer.constants, ...lightTraits, ...skyConstants(frame), ...more },
});
