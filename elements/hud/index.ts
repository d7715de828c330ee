import { BarView } from './bar-view.ts';
import { barCode } from './resource-bar.ts';

export type { ProblemEvent } from '../base/problems.ts';
export type { Amount } from './bar-view.ts';
export { SegmentedResourceBar } from './resource-bar.ts';

barCode.current = { BarView };
