import type { CreateView } from '../extra-views.ts';

export const createSdfView: CreateView = () => {
  throw new Error('it is not built yet');
};
