import { boxOfPoints } from '../../../core/box.ts';
import type { Mat4 } from '../../../core/mat4.ts';
import { deform } from '../../../world/deformation.ts';
import type { Primitive } from '../../../world/mesh.ts';
import type { Accessor } from './accessor.ts';
import { firstNonFinite, readFloats } from './floats.ts';
import { mendNormals, mendTangents, mendValues } from './mend.ts';
import { packDeformation, type Influences } from './pack-deformation.ts';
import type { SourcePrimitive } from './read-data.ts';
import { compact, DRAW_MODES, unroll } from './topology.ts';

const DEFORMED = ['POSITION', 'NORMAL', 'TANGENT'];
const CORNERS = { points: 1, lines: 2, triangles: 3 };

export interface PrimitiveOptions {
  /** Of its morph targets. */
  readonly weights: readonly number[];
  /** Whether the weights will change. If not, they are applied for good. */
  readonly morphs: boolean;
  readonly palette: readonly Mat4[] | null;
  readonly texCoords: readonly number[];
}

/** `null` when it has nothing to draw. An error's message continues a sentence that names the mesh. */
export function readPrimitive(source: SourcePrimitive, options: PrimitiveOptions): Primitive | null {
  const vertexCount = source.getAttribute('POSITION')?.getCount() ?? 0;
  const indices = vertexCount ? unroll(source.getMode(), readCorners(source.getIndices(), vertexCount)) : null;
  if (!indices?.length) return null;
  const kept = compact(indices, vertexCount);

  const readKept = (accessor: Accessor, semantic: string, size: number): Float32Array => {
    if (accessor.getCount() > kept[kept.length - 1]) return readFloats(accessor, size, kept);
    throw new Error(`has ${accessor.getCount()} values of ${semantic} for ${vertexCount} vertices`);
  };
  const read = (semantic: string, size: number): Float32Array | undefined => {
    const accessor = source.getAttribute(semantic);
    if (!accessor) return undefined;
    const values = readKept(accessor, semantic, size);
    if (options.morphs && DEFORMED.includes(semantic)) return values;
    source.listTargets().forEach((target, index) => {
      const offsets = options.weights[index] && target.getAttribute(semantic);
      if (offsets)
        morph(values, readKept(offsets, semantic, size), options.weights[index], size, offsets.getElementSize());
    });
    return values;
  };

  const positions = read('POSITION', 3) as Float32Array;
  const mode = DRAW_MODES[source.getMode()];
  const elements = { positions, indices, corners: CORNERS[mode] };
  const normals = mendNormals(read('NORMAL', 3), elements);
  const tangents = normals && mendTangents(read('TANGENT', 4), normals);
  const influences: Influences[] = [];
  for (let set = 0; options.palette; set++) {
    const [joints, weights] = [read(`JOINTS_${set}`, 4), read(`WEIGHTS_${set}`, 4)];
    if (!joints || !weights) break;
    influences.push({ joints, weights });
  }
  const vertices = { positions, normals, tangents };
  const targets = (options.morphs ? source.listTargets() : []).map((target) =>
    [positions, normals, tangents].map((base, i) => {
      const offsets = base && target.getAttribute(DEFORMED[i]);
      return offsets ? zeroNonFinite(readKept(offsets, DEFORMED[i], 3)) : undefined;
    }),
  );
  const palette = options.palette ?? [];
  const deformation =
    options.palette || targets.length ? packDeformation(vertices, influences, palette.length, targets) : undefined;
  if (deformation) {
    deform(deformation, palette, options.weights, vertices);
    mendNormals(normals, elements);
    mendTangents(tangents, normals);
  }
  const bad = firstNonFinite(positions);
  if (bad >= 0) throw new Error(`has a position that is ${positions[bad]}, at vertex ${kept[Math.floor(bad / 3)]}`);

  const uvs = options.texCoords.map((set) => mendValues(read(`TEXCOORD_${set}`, 2), 2, elements, 0));
  // The first set that it has stands in for those that it lacks.
  const first = uvs.find(Boolean);
  return {
    mode,
    positions,
    indices,
    normals,
    tangents,
    deformation,
    uvs: first && (uvs.length > 2 || uvs[1] ? uvs.map((set) => set ?? first) : [first]),
    colors: mendValues(read('COLOR_0', 4), 4, elements, 1),
    bounds: boxOfPoints(positions),
  };
}

function readCorners(accessor: Accessor | null, vertexCount: number): Uint32Array {
  const stored = accessor?.getArray();
  if (!stored) return new Uint32Array(vertexCount).map((_, index) => index);
  const corners = new Uint32Array(stored);
  for (let i = 0; i < corners.length; i++) {
    if (corners[i] < vertexCount) continue;
    throw new Error(`has the index ${stored[i]}, which is out of range: there are ${vertexCount} vertices`);
  }
  return corners;
}

/** Moves only the first `moved` components, since a target has none for a tangent's handedness. */
function morph(values: Float32Array, offsets: Float32Array, weight: number, size: number, moved: number): void {
  for (let i = 0; i < values.length; i++)
    if (i % size < moved && Number.isFinite(offsets[i])) values[i] += offsets[i] * weight;
}

function zeroNonFinite(values: Float32Array): Float32Array {
  return firstNonFinite(values) >= 0 ? values.map((value) => (Number.isFinite(value) ? value : 0)) : values;
}
