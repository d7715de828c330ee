import type { CreateView } from './extra-views.ts';

export const createReferenceView: CreateView = () => {
  throw new Error('it is not built yet');
};
