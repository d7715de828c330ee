import { LIGHT_VIEWS, TONE_MAPPINGS, type Look } from '../../look.ts';
import type { RasterFrame } from '../raster-frame.ts';

/** The `CURVE` of plain-curves.wgsl. The one after those that a page can choose shows data as it is. */
export const curveOf = ({ view, toneMapping }: Look): number =>
  view === 'normals' ? TONE_MAPPINGS.length : TONE_MAPPINGS.indexOf(LIGHT_VIEWS.includes(view) ? toneMapping : 'none');

/** What multiplies the stored radiance. */
export const gainOf = ({ look, exposure, color }: RasterFrame): number =>
  LIGHT_VIEWS.includes(look.view) ? exposure.value / color.preExposure : 1;
