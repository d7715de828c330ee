import { attributesOf } from '../../base/attribute.ts';
import { MATERIAL_ATTRIBUTES, TILING, type Surface, type SurfaceValues } from '../material-attributes.ts';
import { SurfaceElement } from '../surface-element.ts';

const KEYS = [...MATERIAL_ATTRIBUTES.map(({ key }) => key), ...TILING];
/** Those whose default depends on others come last. */
const SPECS = [...attributesOf(SurfaceElement).values()]
  .filter(({ property }) => KEYS.some((key) => key === property))
  .sort((a, b) => Number(typeof a.fallback === 'function') - Number(typeof b.fallback === 'function'));

/** One surface of several. Each attribute is that of the first which has it written. */
export function mergedSurface(layers: readonly Surface[]): Surface {
  if (layers.length === 1) return layers[0];
  const writerOf = (key: string): Surface | undefined => {
    // The two ways of tiling are one choice.
    const rivals: readonly string[] = TILING.some((name) => name === key) ? TILING : [key];
    const layer = layers.find(({ values }) => rivals.some((rival) => values.isWritten(rival)));
    return layer?.values.isWritten(key) ? layer : undefined;
  };
  const values = { isWritten: (key: string) => Boolean(writerOf(key)) } as SurfaceValues & Record<string, unknown>;
  for (const { property, fallback } of SPECS) {
    values[property] =
      writerOf(property)?.values[property as keyof SurfaceValues] ??
      (typeof fallback === 'function' ? fallback(values) : fallback);
  }
  const images = MATERIAL_ATTRIBUTES.flatMap(({ key, property }) => {
    const image = property.kind === 'map' && writerOf(key)?.images?.get(key);
    return image ? [[key, image] as const] : [];
  });
  return { values, images: new Map(images) };
}
