import { boxOfPoints, emptyBox, growBox, type Box } from '../core/box.ts';
import * as mat4 from '../core/mat4.ts';
import type { Mat4 } from '../core/mat4.ts';
import type { Body } from '../world/body.ts';
import { Change } from '../world/change.ts';
import type { Mesh, Primitive } from '../world/mesh.ts';
import type { WorldNode } from '../world/node.ts';
import type { Skin } from '../world/rig.ts';
import { PosedPrimitive, type PoseValues } from './posed-primitive.ts';

/** Below what 32 bits can show, and above the noise of going through world space. */
const SAME = 1e-7;

function isSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  for (let i = 0; i < a.length; i++) if (Math.abs(a[i] - b[i]) > SAME * Math.max(1, Math.abs(a[i]))) return false;
  return true;
}

/** A mesh as its file has it. */
export interface RestingMesh {
  readonly mesh: Mesh;
  readonly weights: readonly number[];
  readonly skin: Skin | null;
}

/** The nodes of one copy of a model. */
export interface Skeleton {
  readonly nodes: readonly WorldNode[];
  readonly root: WorldNode;
}

const toBody = mat4.identity();
const matrix = mat4.identity();

/** The pose of the bodies of one node. It reads the joints only when asked for its mesh. */
export class MeshPose implements PoseValues {
  readonly palette: Mat4[];
  readonly weights: Float64Array;
  revision = 0;

  private readonly primitives: readonly Primitive[];
  private current: Mesh;
  private tight: Box | null = null;
  private stale = false;
  private weightsChanged = false;

  constructor(
    private readonly rest: RestingMesh,
    readonly bodies: readonly Body[],
    private readonly skeleton: Skeleton,
  ) {
    this.palette = rest.skin?.restPalette.map((joint) => [...joint]) ?? [];
    this.weights = Float64Array.from(rest.weights);
    this.current = rest.mesh;
    this.primitives = rest.mesh.primitives.map((primitive) =>
      primitive.deformation ? new PosedPrimitive(primitive, primitive.deformation, this) : primitive,
    );
    for (const body of bodies) body.pose = this;
  }

  get mesh(): Mesh {
    if (this.stale) this.refresh();
    return this.current;
  }

  /** The exact bounds, in the bodies' space. Unlike the mesh's own bounds, they take posing every vertex. */
  get tightBounds(): Readonly<Box> {
    const { mesh } = this;
    if (mesh === this.rest.mesh) return mesh.bounds;
    return (this.tight ??= mesh.primitives.reduce(
      (box, part) => growBox(box, boxOfPoints(part.positions)),
      emptyBox(),
    ));
  }

  /** Call `touch` after it. */
  setWeights(weights: ArrayLike<number>): void {
    this.weights.set(weights);
    this.weightsChanged = true;
  }

  /** A joint may have moved, or the weights have changed. */
  touch(): void {
    this.stale = true;
    for (const body of this.bodies) body.nodeChanged(Change.Moved);
  }

  private refresh(): void {
    const { rest, primitives, palette } = this;
    const { skin } = rest;
    const changed = (skin && this.readJoints(skin)) || this.weightsChanged;
    this.stale = this.weightsChanged = false;
    if (!changed) return;
    this.revision++;
    this.tight = null;
    if (
      isSame(this.weights, rest.weights) &&
      (skin?.restPalette.every((each, i) => isSame(each, palette[i])) ?? true)
    ) {
      this.current = rest.mesh;
      return;
    }
    const bounds = emptyBox();
    for (const primitive of primitives) {
      if (primitive instanceof PosedPrimitive) primitive.fitBounds();
      growBox(bounds, primitive.bounds);
    }
    this.current = { kind: 'mesh', primitives, bounds, rest: rest.mesh };
  }

  /** Returns whether any has moved against the anchor. */
  private readJoints({ joints, inverseBinds, anchor, anchorAtRest }: Skin): boolean {
    const { nodes, root } = this.skeleton;
    // A skin that is scaled to nothing keeps the pose that it had.
    if (!mat4.invertAffine(toBody, (nodes[anchor] ?? root).matrix)) return false;
    mat4.multiply(toBody, anchorAtRest, toBody);
    let moved = false;
    joints.forEach((joint, i) => {
      if (joint < 0) return;
      mat4.multiply(matrix, toBody, mat4.multiply(matrix, nodes[joint].matrix, inverseBinds[i]));
      if (isSame(matrix, this.palette[i])) return;
      for (let k = 0; k < 16; k++) this.palette[i][k] = matrix[k];
      moved = true;
    });
    return moved;
  }
}
