import type { GpuMemory } from './device/memory.ts';
import type { ExtraView } from './passes/extra-view.ts';
import type { View } from '../look.ts';
import type { Scene } from '../../scene/scene.ts';

/** `memory` is the renderer's, so what a view takes from it counts in the scene's `gpuBytes`. */
export type CreateView = (scene: Scene, memory: GpuMemory) => ExtraView;

/** The views whose code loads when they are first shown. */
export const EXTRA_VIEWS: Partial<Record<View, () => Promise<CreateView>>> = {
  reference: async () => (await import('./path-tracer/reference-view.ts')).createReferenceView,
  sdf: async () => (await import('./sdf/proxy/view.ts')).createSdfView,
  bricks: async () => (await import('./gi/field-views.ts')).fieldViewOf(false),
  cards: async () => (await import('./gi/field-views.ts')).fieldViewOf(true),
};
