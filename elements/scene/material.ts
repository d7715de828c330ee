import type { TextureImage } from '../../engine/graphics/materials/texture.ts';
import { attribute, shareAttributes } from '../base/attribute.ts';
import { trimmed } from '../base/converters.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import { ACOUSTIC_PROPERTIES } from './acoustic-element.ts';
import { PartLink } from './part-link.ts';
import { SURFACE_PROPERTIES, SurfaceElement, textureFile } from './surface-element.ts';

/** One material of the model around it. The attributes that are written lie over what the file says. */
export class MeepMaterial extends MeepElement {
  /** The material's name in the file. */
  @attribute(trimmed, null) name!: string | null;

  declare color: SurfaceElement['color'];
  declare texture: SurfaceElement['texture'];
  declare roughness: SurfaceElement['roughness'];
  declare metalness: SurfaceElement['metalness'];
  declare specular: SurfaceElement['specular'];
  declare emissive: SurfaceElement['emissive'];
  declare emissiveIntensity: SurfaceElement['emissiveIntensity'];
  declare unlit: SurfaceElement['unlit'];
  declare opacity: SurfaceElement['opacity'];
  declare acousticMaterial: SurfaceElement['acousticMaterial'];
  declare acousticAbsorption: SurfaceElement['acousticAbsorption'];
  declare acousticTransmission: SurfaceElement['acousticTransmission'];
  declare acousticScattering: SurfaceElement['acousticScattering'];

  /** @internal What `texture` has loaded. */
  image: TextureImage | null = null;
  private readonly partLink = new PartLink(this, 'material', 'name', () => this.name);
  private readonly file = textureFile(this, (image) => {
    this.image = image;
    this.partLink.changed('texture');
  });

  protected valueChanged(property: string): void {
    if (property === 'texture') this.file.follow(this.texture, true);
    else this.partLink.changed(property);
  }

  protected override placementChanged(): void {
    this.partLink.relink();
    this.file.follow(this.texture);
  }

  protected override activated(): void {
    this.file.follow(this.texture);
  }

  protected override released(): void {
    this.file.follow(null);
  }
}

shareAttributes(SurfaceElement, MeepMaterial, ['texture', ...SURFACE_PROPERTIES, ...ACOUSTIC_PROPERTIES]);
define('meep-material', MeepMaterial);

declare global {
  interface HTMLElementTagNameMap {
    'meep-material': MeepMaterial;
  }
}
