// The numbers by which shaders know a look's view and its tone mapping. Only shaders import this file.
import { TONE_MAPPINGS, VIEWS } from '../../look.ts';

const indicesOf = (names: readonly string[]): Record<string, number> =>
  Object.fromEntries(names.map((name, index) => [name, index]));

export const VIEW = indicesOf(VIEWS);
/** The curve after those that a page can choose shows data as it is. */
export const CURVE = indicesOf([...TONE_MAPPINGS, 'raw']);
