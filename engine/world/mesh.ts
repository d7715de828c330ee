import { boxOfPoints, emptyBox, growBox, type Box } from '../core/box.ts';
import type { Deformation } from './deformation.ts';

/** One part of a mesh, drawn with one material. It never changes once made, unless it is part of a body's pose. */
export interface Primitive {
  /** Strips, fans and loops are unrolled to lists. Only triangles stop rays and cast shadows. */
  readonly mode: 'triangles' | 'lines' | 'points';
  /** Three finite numbers a vertex. */
  readonly positions: Float32Array;
  /** Counter-clockwise seen from the front. */
  readonly indices: Uint32Array;
  /** Three a vertex. Without them triangles are shaded flat, and lines and points are unlit. */
  readonly normals?: Float32Array;
  /** Four a vertex, as in glTF. Without them a normal map takes its frame from the texture coordinates. */
  readonly tangents?: Float32Array;
  /** Two a vertex, for each of up to five sets; (0, 0) is the top left of an image. */
  readonly uvs?: readonly Float32Array[];
  /** Linear RGBA, four a vertex. */
  readonly colors?: Float32Array;
  /** Set where a skin or morph targets can move it. */
  readonly deformation?: Deformation;
  readonly bounds: Readonly<Box>;
}

/** Systems share what they derive from a mesh by its identity, so reuse one object for all its copies. */
export interface Mesh {
  readonly kind: 'mesh';
  /** @internal */
  readonly primitives: readonly Primitive[];
  /** @internal Set where its parts are known to enclose a volume together. */
  readonly closed?: boolean;
  /** @internal Set on a posed mesh. All the poses of one rest mesh share a BVH, which is refitted and not rebuilt. */
  readonly rest?: Mesh;
  /** @internal */
  readonly bounds: Readonly<Box>;
}

export type PrimitiveData = Omit<Primitive, 'bounds' | 'mode'> & Partial<Pick<Primitive, 'mode'>>;

/** It trusts the arrays and keeps them. Those of a page go through `createMesh`, which checks them. */
export function meshOfParts(parts: readonly PrimitiveData[]): Mesh {
  const primitives = parts.map((part): Primitive => ({
    ...part,
    mode: part.mode ?? 'triangles',
    bounds: boxOfPoints(part.positions),
  }));
  return { kind: 'mesh', primitives, bounds: primitives.reduce((box, part) => growBox(box, part.bounds), emptyBox()) };
}
