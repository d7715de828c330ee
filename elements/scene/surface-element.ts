/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type --
   The interface types the accessors that `declareMaterialAttributes` defines. */
import { BodyElement } from './body-element.ts';
import { declareMaterialAttributes, type MaterialAttributes } from './material-attributes.ts';

export interface SurfaceElement extends MaterialAttributes {}

/**
 * A tag that says how its surface looks.
 *
 * @group Surface
 */
export abstract class SurfaceElement extends BodyElement {}

declareMaterialAttributes(SurfaceElement);
