import { emptyBox, growBox, type Box } from '../../../../core/box.ts';
import { identityOf } from '../../../../core/identity.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { Range } from '../../gpu-scene/bvh/arena.ts';
import { stopsLight } from '../../sdf/instance-store.ts';
import type { Body } from '../../../../world/body.ts';
import { mapsKey } from '../../../materials/maps-key.ts';
import type { MapName, Material } from '../../../materials/material.ts';
import type { Primitive } from '../../../../world/mesh.ts';
import { shapeTriangles } from '../../../../world/shape-mesh.ts';
import type { CardGrid } from './plan/plan-cards.ts';

export type CardCapture = 'raster' | 'trace';

/** The maps that a texel has room for, in the order of their slots and of a corner's texture coordinates. */
export const CARD_MAPS: readonly MapName[] = ['colorMap', 'emissiveMap', 'metalRoughMap'];

/** A texel names its part in 16 bits. */
const MOST_PARTS = 2 ** 16;
const UNSCALED: Vec3 = [1, 1, 1];

export interface CardPart {
  /** Its place among the body's parts. */
  readonly index: number;
  readonly primitive: Primitive;
  /** Only its maps are captured. */
  readonly material: Material;
}

/** What a body's cards show: the parts of its geometry at rest that stop light. */
export interface CardSubject {
  /** The same for bodies that can share their cards. */
  readonly key: string;
  readonly parts: readonly CardPart[];
  readonly box: Readonly<Box>;
  /** The scale that gives a shape's unit triangles its size. */
  readonly scale: Vec3Like;
}

/** Null for a body that needs no cards, as a shape without maps does. */
export function subjectOf(body: Body): CardSubject | null {
  const { geometry } = body;
  if (geometry.kind !== 'mesh' && !CARD_MAPS.some((name) => body.materialOf(0)[name])) return null;
  const shape = geometry.kind === 'mesh' ? null : shapeTriangles(geometry);
  const primitives = geometry.kind === 'mesh' ? geometry.primitives : shape ? [shape.primitive] : [];
  const parts = primitives
    .slice(0, MOST_PARTS)
    .map((primitive, index) => ({ index, primitive, material: body.materialOf(index) }))
    .filter(
      ({ primitive: { mode, indices }, material }) =>
        mode === 'triangles' && indices.length > 2 && stopsLight(material),
    );
  if (!parts.length) return null;
  return {
    key: parts.map(({ index, primitive, material }) => [index, identityOf(primitive), mapsKey(material)]).join(),
    parts,
    box: parts.reduce((box, { primitive }) => growBox(box, primitive.bounds), emptyBox()),
    scale: shape?.scale ?? UNSCALED,
  };
}

/** The cards of one subject, with texels of one size. */
export class CardSet {
  holders = 0;
  /** Its places in the atlas and in the words, once it has been given room. */
  pages: Range | null = null;
  tables: Range | null = null;
  /** Whether it has been captured, or has turned out to have nothing to show, or has found no room. */
  done = false;
  /** It is null until rays may read the set. */
  grid: CardGrid | null = null;
  readonly abort = new AbortController();

  /** `texel` is as wanted, in the subject's units. */
  constructor(
    readonly subject: CardSubject,
    readonly texel: Readonly<Vec3>,
    readonly capture: CardCapture,
  ) {}
}
