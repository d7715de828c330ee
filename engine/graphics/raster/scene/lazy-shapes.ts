import { LazyModule } from '../../../core/lazy-module.ts';
import type { shapeTriangles } from '../../../world/shape-mesh.ts';
import type { LazyPart } from '../../lazy-parts.ts';

/** A scene of models alone never fetches the code that turns shapes into triangles. */
export const SHAPES: LazyPart<typeof shapeTriangles> = {
  purpose: 'draw its shapes',
  code: new LazyModule(async () => (await import('../../../world/shape-mesh.ts')).shapeTriangles),
};
