import source from '../../../../../../engine/graphics/webgpu/gi/surface-cache/card-surface.wgsl';
import { queryPipeline } from '../../gpu-scene/bvh/query-pipeline.js';

const ANSWER = `let at = cardSurface(mask, origin, direction, far);
  return array(vec4f(at.normal, at.glow), vec4f(at.albedo, 0), vec4f(at.emission, f32(at.behind)));`;

/** A query's direction is the SDF's normal, its `far` the voxel and its mask the slot. */
export const surfacePipeline = (device, layout, constants) =>
  queryPipeline(device, layout, ANSWER, 3, { source, constants });
