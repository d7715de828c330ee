import type { Vec3Like } from '../../../../core/vec3.ts';
import { withRoom } from '../../../../core/with-room.ts';
import type { BodyFlags } from '../../../../world/body.ts';
import { absorptionOf, COAT_ROUGHNESS } from '../../../materials/layer-values.ts';
import { isSeeThrough, type Material } from '../../../materials/material.ts';
import { writeMaterial } from '../../../raster/scene/material-record.ts';
import type { Arena, Range } from './arena.ts';
import { Flag } from './layout.ts';
import type { Blas } from './blas.ts';
import type { Placement } from './placement.ts';
import { INSTANCE } from './stores.ts';

const KEPT_BY_PAINT = Flag.Mirrored | Flag.ShortIndices | Flag.Box;

/** Sending this many unchanged records costs about as much as one more call. */
const GAP_WORTH_BRIDGING = 8;

/** Writes the `TracedInstance`s of records.wgsl, and sends those that changed. */
export class InstanceRecords {
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);
  readonly #changed: number[] = [];

  constructor(private readonly arena: Arena) {}

  /** One for each part of a mesh. */
  allocate({ parts, root }: Blas, isBox: boolean): Range {
    const range = this.arena.allocate(parts.length);
    const words = (this.#words = withRoom(this.#words, this.arena.end * INSTANCE.length));
    if (words.buffer !== this.#floats.buffer) this.#floats = new Float32Array(words.buffer);
    parts.forEach((part, i) => {
      const at = (range.first + i) * INSTANCE.length;
      words[at + INSTANCE.root] = root;
      words[at + INSTANCE.flags] =
        (part.buffers.indexFormat === 'uint16' ? Flag.ShortIndices : 0) | (isBox ? Flag.Box : 0);
      words[at + INSTANCE.firstTriangle] = part.firstTriangle;
      words[at + INSTANCE.triangleCount] = part.triangleCount;
      words[at + INSTANCE.indices] = part.words.indices;
      words[at + INSTANCE.normals] = part.words.normals;
      words[at + INSTANCE.details] = part.words.details;
      words[at + INSTANCE.laterUvs] = part.buffers.laterUvs && part.words.details + part.buffers.laterUvs / 4;
    });
    return range;
  }

  /** The origin is taken off in 64 bits. */
  place({ first, count }: Range, { matrix, inverse, stretch, mirrored }: Placement, origin: Vec3Like): void {
    const words = this.#words;
    const floats = this.#floats;
    for (let index = first; index < first + count; index++) {
      const at = index * INSTANCE.length;
      for (let row = 0; row < 3; row++) {
        for (let column = 0; column < 3; column++) {
          floats[at + INSTANCE.rows + 4 * row + column] = matrix[4 * column + row];
          floats[at + INSTANCE.inverse + 4 * row + column] = inverse[4 * column + row];
        }
        floats[at + INSTANCE.rows + 4 * row + 3] = matrix[12 + row] - origin[row];
        floats[at + INSTANCE.stretch + row] = stretch[row];
      }
      words[at + INSTANCE.flags] = (words[at + INSTANCE.flags] & ~Flag.Mirrored) | (mirrored ? Flag.Mirrored : 0);
      this.#changed.push(index);
    }
  }

  /** `maps` is the place of its record in the words, or 0. */
  paint(index: number, material: Material, { shadows, gi }: BodyFlags, maps: number): void {
    const words = this.#words;
    const floats = this.#floats;
    const at = index * INSTANCE.length;
    const { alphaMode, clearcoat = 0, clearcoatRoughness = COAT_ROUGHNESS } = material;
    writeMaterial(floats, at + INSTANCE.material, material);
    floats.set(absorptionOf(material), at + INSTANCE.absorption);
    words[at + INSTANCE.coat] = (clearcoat * 0xffff) | ((clearcoatRoughness * 0xffff) << 16);
    words[at + INSTANCE.maps] = maps;
    words[at + INSTANCE.flags] =
      (words[at + INSTANCE.flags] & KEPT_BY_PAINT) |
      (shadows ? Flag.Shadows : 0) |
      (gi ? Flag.Gi : 0) |
      (isSeeThrough(material) ? 0 : Flag.Opaque) |
      (alphaMode === 'mask' ? Flag.Masked : 0) |
      (alphaMode === 'blend' ? Flag.Blended : 0) |
      (material.thickness ? Flag.Solid : 0) |
      (material.doubleSided ? Flag.DoubleSided : 0);
    this.#changed.push(index);
  }

  /** The arena must fit. */
  upload(): void {
    const { length } = INSTANCE;
    const indices = Uint32Array.from(this.#changed.splice(0).filter((index) => index < this.arena.end)).sort();
    for (let i = 0; i < indices.length; i++) {
      const first = indices[i];
      while (i + 1 < indices.length && indices[i + 1] - indices[i] <= GAP_WORTH_BRIDGING) i++;
      this.arena.write(first, this.#words.subarray(first * length, (indices[i] + 1) * length));
    }
  }
}
