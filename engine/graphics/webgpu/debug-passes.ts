// The passes of the views that replace the picture. Their lists of chunks are long, so those are fetched on need too.
import type { Pass } from './passes/pass.ts';

export type DebugView = 'reference' | 'sdf' | 'bricks' | 'cards';

export const DEBUG_PASSES: Record<DebugView, () => Promise<Pass>> = {
  reference: async () => (await import('./path-tracer/reference-view.ts')).referencePass,
  sdf: async () => (await import('./sdf/proxy/view.ts')).sdfViewPass,
  bricks: async () => (await import('./gi/sdf-views.ts')).bricksViewPass,
  cards: async () => (await import('./gi/sdf-views.ts')).cardsViewPass,
};
