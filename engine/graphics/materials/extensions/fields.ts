import type { properties as anisotropy } from './anisotropy/properties.ts';
import type { properties as clearcoat } from './clearcoat/properties.ts';
import type { properties as dispersion } from './dispersion/properties.ts';
import type { properties as iridescence } from './iridescence/properties.ts';
import type { properties as sheen } from './sheen/properties.ts';
import type { properties as specular } from './specular/properties.ts';
import type { properties as volume } from './volume/properties.ts';

/** The properties of all the extensions, as a type alone. */
export type ExtensionProperties = typeof anisotropy &
  typeof clearcoat &
  typeof dispersion &
  typeof iridescence &
  typeof sheen &
  typeof specular &
  typeof volume;
