import bounces from '../../../../engine/gi/triangles/bounces.wgsl';
import { queryPipeline } from '../../resident/bvh/query-pipeline.js';

/** `answer` is as for `queryPipeline`. A query's `mask` arrives as a whole number. */
export const bouncePipeline = (device, { layout, constants }, answer, vectors) =>
  queryPipeline(device, layout, answer, vectors, { source: bounces, constants });
