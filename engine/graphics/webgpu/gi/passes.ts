import { AMBIENT_VIEWS, type Look } from '../../look.ts';
import { DEPTH, NORMALS } from '../passes/gbuffer/gbuffer.ts';
import { Resource, type Pass } from '../passes/pass.ts';
import { AMBIENT, LIGHTS } from '../passes/resources.ts';
import { ViewLight } from './view-light.ts';
import type { ProbeLight } from './probe-light.ts';

/** The tracer's copy of the world, and the choice of the probes that this frame traces. */
const PROBE_SCHEDULE = new Resource('the schedule of the probes');
const PROBES = new Resource('the probes');

const COMMON = {
  stage: 'lighting',
  feature: 'bouncedLight',
  when: ({ view }: Look) => AMBIENT_VIEWS.includes(view),
} as const;

/** The passes of bounced light. They are three, since pacing must know which work grows with what. */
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
    reads: [LIGHTS, PROBE_SCHEDULE],
    writes: [PROBES],
    scalesWith: 'rays',
    create: () => ({ encode: (frame) => light().trace(frame) }),
  },
  {
    ...COMMON,
    reads: [DEPTH, NORMALS, PROBES],
    writes: [AMBIENT],
    scalesWith: 'pixels',
    create: ({ memory }) => new ViewLight(light, memory),
  },
];
