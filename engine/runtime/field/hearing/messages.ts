import type { ProbeLayout } from '../../../acoustics/field/layout.ts';
import type { MirrorUpdate } from '../../../acoustics/mirror/feed.ts';
import type { Question } from './question.ts';

/** The worker answers each with one passage for each question. */
export interface SolveJob {
  readonly bodies: MirrorUpdate | null;
  /** Left out while it is unchanged; `null` turns paths off. */
  readonly layout?: ProbeLayout | null;
  readonly questions: readonly Pick<
    Question,
    'source' | 'ear' | 'sourceRadius' | 'range' | 'sourceCarrier' | 'earCarrier'
  >[];
}
