import { boxRadius, emptyBox, growBox, isEmptyBox, transformBox, type Box } from '../core/box.ts';
import type { Mat4Like } from '../core/mat4.ts';
import { deform, type Deformation } from '../world/deformation.ts';
import type { Primitive } from '../world/mesh.ts';

/** Bounds grow by this share of their coordinates, which covers a few roundings of a vertex to 32 bits. */
const PADDING = 2 ** -20;

/** What bends the primitives of one mesh of one copy. */
export interface PoseValues {
  /** Each joint's matrix, from the stored vertices to the body's space. */
  readonly palette: readonly Mat4Like[];
  readonly weights: Float64Array;
  /** Rises whenever either of those changes. */
  readonly revision: number;
}

/** One copy's view of a primitive that bends. It shares all else with the one at rest. */
export class PosedPrimitive implements Primitive {
  readonly mode: Primitive['mode'];
  readonly indices: Uint32Array;
  readonly uvs: Primitive['uvs'];
  readonly colors: Primitive['colors'];
  /** These stay as they are at rest, since only the GPU needs them turned. */
  readonly normals: Primitive['normals'];
  readonly tangents: Primitive['tangents'];
  /** It holds every vertex, with room to spare. */
  readonly bounds = emptyBox();

  private posed: Float32Array | undefined;
  private posedAt = -1;

  constructor(
    readonly rest: Primitive,
    readonly deformation: Deformation,
    readonly pose: PoseValues,
  ) {
    this.mode = rest.mode;
    this.indices = rest.indices;
    this.uvs = rest.uvs;
    this.colors = rest.colors;
    this.normals = rest.normals;
    this.tangents = rest.tangents;
  }

  /** Worked out when first read in each pose, which drawing never does. */
  get positions(): Float32Array {
    const { palette, weights, revision } = this.pose;
    const positions = (this.posed ??= new Float32Array(this.rest.positions.length));
    if (this.posedAt !== revision) deform(this.deformation, palette, weights, { positions });
    this.posedAt = revision;
    return positions;
  }

  /** A skinned vertex lies among the places where each of its joints alone would put it, so among their boxes. */
  fitBounds(): void {
    const { palette, weights } = this.pose;
    const { jointBoxes, targetBoxes } = this.deformation;
    const morph: Box = [0, 0, 0, 0, 0, 0];
    targetBoxes.forEach((box, target) => {
      const weight = weights[target];
      for (let i = 0; i < 6; i++) morph[i] += weight * box[weight < 0 ? (i + 3) % 6 : i];
    });
    const bounds = Object.assign(this.bounds, emptyBox());
    const [morphed, moved] = [emptyBox(), emptyBox()];
    jointBoxes.forEach((box, joint) => {
      if (isEmptyBox(box)) return;
      for (let i = 0; i < 6; i++) morphed[i] = box[i] + morph[i];
      growBox(bounds, palette.length ? transformBox(moved, palette[joint], morphed) : morphed);
    });
    const padding = PADDING * (boxRadius(bounds) + Math.hypot(bounds[0], bounds[1], bounds[2]));
    for (let i = 0; i < 6; i++) bounds[i] += i < 3 ? -padding : padding;
  }
}
