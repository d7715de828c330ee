// The probes' shaders that read the renderer's frame. Those that need none are in update-passes.ts.
import { computeLayout, PROBE_BINDINGS, READ, UNIFORM, WORDS, WRITE, type FrameRecipe } from '../pipelines.ts';
import { tracing, type RayScene } from '../ray-scene.ts';
import bounce from './bounce.wgsl';
import look from './look.wgsl';

export const LOOK: FrameRecipe = { code: look, entryPoint: 'look', layout: computeLayout(...PROBE_BINDINGS, WORDS) };

export const BOUNCE: FrameRecipe = {
  code: bounce,
  entryPoint: 'bounce',
  layout: computeLayout(...PROBE_BINDINGS, READ, READ, WRITE),
};

const rayLayout = computeLayout(UNIFORM, READ, WRITE);

export const rayRecipe = (scene: RayScene, entryPoint: 'traceProbes' | 'answer'): FrameRecipe => ({
  code: scene.tracer.shaders.probeRays,
  entryPoint,
  layout: rayLayout,
  ...tracing(scene, { MIRRORS: scene.finishes.MIRRORS }),
});
