import { identityOf } from '../../core/identity.ts';
import { MAPS, type Material } from './material.ts';

/** The same for materials that read the same images in the same way, whatever their values. */
export function mapsKey(material: Material): string {
  let key = '';
  for (const [name] of MAPS) {
    const map = material[name];
    if (!map) continue;
    const { image, wrap, pixelated, minFilter, mipmapFilter, uvSet, transform } = map;
    key += JSON.stringify([name, identityOf(image), wrap, pixelated, minFilter, mipmapFilter, uvSet, transform]);
  }
  return key;
}
