/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type --
   The interface types the accessors that `declareMaterialAttributes` defines. */
import { attribute } from '../base/attribute.ts';
import { shareAttributes } from '../base/share-attributes.ts';
import { trimmed } from '../base/converters.ts';
import { define, MeepElement } from '../base/meep-element.ts';
import { ACOUSTIC_PROPERTIES, type AcousticElement } from './acoustic-element.ts';
import { declareMaterialAttributes, TILING, type MaterialAttributes } from './material-attributes.ts';
import { PartLink } from './part-link.ts';
import { SurfaceElement } from './surface-element.ts';
import { TagMaterial } from './tag-material.ts';

export interface MeepMaterial extends MaterialAttributes {}

/** One material of the model around it. The attributes that are written lie over what the file says. */
export class MeepMaterial extends MeepElement {
  /** The material's name in the file. */
  @attribute(trimmed, null) name!: string | null;

  declare textureRepeat: SurfaceElement['textureRepeat'];
  declare textureSize: SurfaceElement['textureSize'];
  declare acousticMaterial: AcousticElement['acousticMaterial'];
  declare acousticAbsorption: AcousticElement['acousticAbsorption'];
  declare acousticTransmission: AcousticElement['acousticTransmission'];
  declare acousticScattering: AcousticElement['acousticScattering'];

  /** @internal */
  readonly material: TagMaterial = new TagMaterial(this, (property) => this.#partLink.changed(property));
  readonly #partLink: PartLink = new PartLink(
    this,
    'material',
    'name',
    () => this.name,
    (edits, name) => edits.editMaterial(this, name),
  );

  protected valueChanged(property: string): void {
    if (!this.material.valueChanged(property)) this.#partLink.changed(property);
  }

  protected override placementChanged(): void {
    this.#partLink.relink();
    this.material.followFiles();
  }

  protected override activated(): void {
    this.material.followFiles();
  }

  protected override released(): void {
    this.material.followFiles();
  }
}

declareMaterialAttributes(MeepMaterial);
shareAttributes(SurfaceElement, MeepMaterial, [...TILING, ...ACOUSTIC_PROPERTIES]);
define('meep-material', MeepMaterial);

declare global {
  interface HTMLElementTagNameMap {
    'meep-material': MeepMaterial;
  }
}
