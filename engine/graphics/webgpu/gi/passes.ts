import { AMBIENT_VIEWS, type Look } from '../../look.ts';
import { DEPTH, MOTION, NORMALS } from '../passes/gbuffer/gbuffer.ts';
import { Resource, type Pass } from '../passes/pass.ts';
import { AMBIENT, DRAWS, LIGHTS, SHADOW_MAPS } from '../passes/resources.ts';
import { SITES, ViewLight } from './view-light.ts';
import type { ProbeLight } from './probe-light.ts';

/** The tracer's copy of the world, and the choice of the probes that this frame traces. */
const PROBE_SCHEDULE = new Resource('the schedule of the probes');
const PROBES = new Resource('the probes');
const GATHER_RAYS = new Resource('the rays of the final gather');

const COMMON = {
  stage: 'lighting',
  feature: 'bouncedLight',
  when: ({ view }: Look) => AMBIENT_VIEWS.includes(view),
} as const;

/** The passes of bounced light. They are several, since pacing must know which work grows with what. */
export const giPasses = (light: () => ProbeLight, sharedBytes: () => number): Pass[] => [
  {
    ...COMMON,
    reads: [LIGHTS, DEPTH, NORMALS],
    writes: [PROBE_SCHEDULE],
    scalesWith: 'scene',
    sharedBytes,
    create: () => ({ encode: (frame) => light().schedule(frame) }),
  },
  {
    ...COMMON,
    reads: [LIGHTS, SHADOW_MAPS, PROBE_SCHEDULE],
    writes: [PROBES],
    scalesWith: 'rays',
    create: () => ({ encode: (frame) => light().trace(frame) }),
  },
  {
    ...COMMON,
    reads: [DEPTH, NORMALS, PROBES],
    writes: [SITES],
    scalesWith: 'pixels',
    create: (context) => new ViewLight(light, context),
  },
  {
    ...COMMON,
    reads: [LIGHTS, SITES],
    writes: [GATHER_RAYS],
    scalesWith: 'rays',
    create: () => ({ encode: (frame) => SITES.read(frame).traceGather() }),
  },
  {
    ...COMMON,
    reads: [DRAWS, LIGHTS, MOTION, SITES, GATHER_RAYS],
    writes: [AMBIENT],
    scalesWith: 'pixels',
    create: () => ({ encode: (frame) => SITES.read(frame).resolve(frame) }),
  },
];
