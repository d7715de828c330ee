import bounces from '../../../../../../engine/graphics/webgpu/gi/triangles/bounces.wgsl';
import { queryPipeline } from '../../gpu-scene/bvh/query-pipeline.js';

/** `answer` is as for `queryPipeline`. A query's `mask` arrives as a whole number. */
export const bouncePipeline = (device, { layout, shadowConstants: constants }, answer, vectors) =>
  queryPipeline(device, layout, answer, vectors, { source: bounces, constants });
