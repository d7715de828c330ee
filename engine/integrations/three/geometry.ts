import { meshOfParts, type Mesh } from '../../world/mesh.ts';
import type { AttributeLike, GeometryLike, Range } from './objects.ts';

/** A geometry's triangles, with the index of each part's material. */
export interface Triangles {
  readonly mesh: Mesh;
  readonly materialIndices: readonly number[];
}

const WHOLE = [{ start: 0, count: Infinity, materialIndex: 0 }];

const versionOf = (attribute?: AttributeLike | null): number => attribute?.version ?? attribute?.data?.version ?? 0;

function readPositions(attribute: AttributeLike): Float32Array {
  const positions = new Float32Array(3 * attribute.count);
  for (let i = 0; i < attribute.count; i++) {
    positions[3 * i] = attribute.getX(i);
    positions[3 * i + 1] = attribute.getY(i);
    positions[3 * i + 2] = attribute.getZ(i);
  }
  return positions;
}

function readIndices({ index, drawRange }: GeometryLike, group: Range, vertices: number): Uint32Array {
  const start = Math.max(group.start, drawRange.start);
  const end = Math.min(group.start + group.count, drawRange.start + drawRange.count, index?.count ?? vertices);
  const length = 3 * Math.floor(Math.max(end - start, 0) / 3);
  return new Uint32Array(length).map((_, i) => index?.getX(start + i) ?? start + i);
}

/** Gives `null` for a geometry without triangles, and for a damaged one a text that says what is wrong. */
function readTriangles(geometry: GeometryLike, grouped: boolean): Triangles | string | null {
  const { position } = geometry.attributes;
  if (!position) return null;
  const positions = readPositions(position);
  if (!positions.every(Number.isFinite)) return 'some of its vertices are not finite';
  const groups: GeometryLike['groups'] = grouped ? geometry.groups : WHOLE;
  const parts = groups
    .map((group) => ({ indices: readIndices(geometry, group, position.count), material: group.materialIndex ?? 0 }))
    .filter(({ indices }) => indices.length);
  if (parts.some(({ indices }) => indices.some((index) => index >= position.count)))
    return 'its index names vertices that it does not have';
  if (!parts.length) return null;
  return {
    mesh: meshOfParts(parts.map(({ indices }) => ({ positions, indices }))),
    materialIndices: parts.map(({ material }) => material),
  };
}

/** One geometry as last read. It is read again when three.js would upload it again. */
class Reading {
  private result: Triangles | string | null = null;
  private position: AttributeLike | undefined;
  private index: AttributeLike | null = null;
  private versions = NaN;
  private start = 0;
  private count = 0;

  of(geometry: GeometryLike, grouped: boolean): Triangles | string | null {
    const { attributes, index, drawRange } = geometry;
    const { position } = attributes;
    const versions = versionOf(position) + versionOf(index);
    const sameData = position === this.position && index === this.index && versions === this.versions;
    if (sameData && drawRange.start === this.start && drawRange.count === this.count) return this.result;
    [this.position, this.index, this.versions] = [position, index, versions];
    [this.start, this.count] = [drawRange.start, drawRange.count];
    return (this.result = readTriangles(geometry, grouped));
  }
}

const [whole, byGroup] = [new WeakMap<GeometryLike, Reading>(), new WeakMap<GeometryLike, Reading>()];

/** All meshes of one geometry get the same triangles, and so share a BLAS. Groups count only with a list of materials. */
export function trianglesOf(geometry: GeometryLike, grouped: boolean): Triangles | string | null {
  const readings = grouped ? byGroup : whole;
  let reading = readings.get(geometry);
  if (!reading) readings.set(geometry, (reading = new Reading()));
  return reading.of(geometry, grouped);
}
