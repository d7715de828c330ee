// The WGSL that follows from each extension's properties: `sheenValues()` gives a `SheenValues`, with its maps multiplied
// in. Shaders `#import` these texts while they are composed, so no page fetches this script.
import { properties as anisotropyProperties } from '../../materials/extensions/anisotropy/properties.ts';
import { properties as clearcoatProperties } from '../../materials/extensions/clearcoat/properties.ts';
import { properties as dispersionProperties } from '../../materials/extensions/dispersion/properties.ts';
import { properties as iridescenceProperties } from '../../materials/extensions/iridescence/properties.ts';
import { properties as sheenProperties } from '../../materials/extensions/sheen/properties.ts';
import { properties as specularProperties } from '../../materials/extensions/specular/properties.ts';
import { properties as volumeProperties } from '../../materials/extensions/volume/properties.ts';
import type { ExtensionName, MaterialExtension } from '../../materials/extensions/extension.ts';
import { firstWordOf, mapsIn, valuesIn } from '../../materials/extensions/record.ts';
import { constantName, NO_MAP } from './map-slots.ts';

export { EXTENSION_WORDS } from '../../materials/extensions/record.ts';

function readerOf(name: ExtensionName, properties: MaterialExtension['properties']): string {
  const struct = `${name[0].toUpperCase()}${name.slice(1)}Values`;
  let at = firstWordOf(name);
  const word = (): string => `extensionWord(${at++}u)`;
  const members = valuesIn(properties).map(([key, property]) => ({
    key: (property.kind === 'factor' && property.stored?.name) || key,
    ...(Array.isArray(property.fallback)
      ? { type: 'vec3f', value: `vec3f(${word()}, ${word()}, ${word()})` }
      : { type: 'f32', value: word() }),
  }));
  const scalings = mapsIn(properties).flatMap(([map, { scales = {}, srgb = false }]) =>
    Object.entries(scales).map(
      ([key, channels]) => `values.${key} *= extensionTexel(${constantName(map)}, ${srgb}).${channels};`,
    ),
  );
  return `
${mapsIn(properties)
  .map(([map]) => `override ${constantName(map)} = ${NO_MAP}u;`)
  .join('\n')}

struct ${struct} { ${members.map(({ key, type }) => `${key}: ${type}`).join(', ')} }

fn ${name}Values() -> ${struct} {
  var values = ${struct}(${members.map(({ value }) => value).join(', ')});
  ${scalings.join('\n  ')}
  return values;
}
`;
}

export const anisotropy = readerOf('anisotropy', anisotropyProperties);
export const clearcoat = readerOf('clearcoat', clearcoatProperties);
export const dispersion = readerOf('dispersion', dispersionProperties);
export const iridescence = readerOf('iridescence', iridescenceProperties);
export const sheen = readerOf('sheen', sheenProperties);
export const specular = readerOf('specular', specularProperties);
export const volume = readerOf('volume', volumeProperties);
