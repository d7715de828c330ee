import { BarView } from './bar-view.ts';
import { SegmentedResourceBar } from './resource-bar.ts';

export type { ProblemEvent } from '../base/problems.ts';
export { SegmentedResourceBar, type Amount } from './resource-bar.ts';

SegmentedResourceBar.View = BarView;
