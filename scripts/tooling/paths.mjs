import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));
export const CACHE = join(ROOT, '.cache');

/** Each bundle's name and source. */
export const TAG_ENTRY_POINTS = {
  'meep-elements': 'elements/index.ts',
  viewer: 'elements/viewer.ts',
  extend: 'elements/extend/index.ts',
  audio: 'elements/audio/index.ts',
  'segmented-resource-bar': 'elements/hud/index.ts',
};
/** The files of styles/ that pages link, which lie beside the plain scripts. */
export const STYLE_SHEETS = ['bar-themes.css', 'before-upgrade.css'];
export const ENTRY_POINTS = { ...TAG_ENTRY_POINTS, engine: 'engine/index.ts' };
