import * as mat4 from '../core/mat4.ts';
import type { Quat } from '../core/quat.ts';
import * as vec3 from '../core/vec3.ts';
import type { Vec3, Vec3Like } from '../core/vec3.ts';
import type { AcousticOverrides } from './acoustic-material.ts';
import { Change } from './change.ts';

export interface NodeObserver {
  /** @internal Called at once, with `Change` bits. Note the change, and read the node later: others may still be stale. */
  nodeChanged(change: number): void;
}

/** A place in a tree of transforms. Bodies, lights, cameras and sounds stand on nodes. */
export class WorldNode {
  /** @internal The glTF name, for a node of a model. */
  name: string | null = null;

  readonly #localPosition: Vec3 = [0, 0, 0];
  readonly #localRotation: Quat = [0, 0, 0, 1];
  readonly #localScale: Vec3 = [1, 1, 1];
  #target: Vec3 | WorldNode | null = null;
  readonly #follower: NodeObserver = { nodeChanged: () => this.notify(Change.Moved) };
  #parentNode: WorldNode | null = null;
  #rootNode: WorldNode = this;
  #childNodes: Set<WorldNode> | null = null;
  #observers: Set<NodeObserver> | null = null;
  #overrides: AcousticOverrides | null = null;
  #isHidden = false;
  #isShown = true;
  readonly #worldMatrix = mat4.identity();
  #stale = false;
  #notifying = false;

  get position(): Readonly<Vec3> {
    return this.#localPosition;
  }
  set position(value: Vec3Like) {
    vec3.copy(this.#localPosition, value);
    this.notify(Change.Moved);
  }

  /** A unit quaternion. */
  get rotation(): Readonly<Quat> {
    return this.#localRotation;
  }
  set rotation(value: ArrayLike<number>) {
    for (let i = 0; i < 4; i++) this.#localRotation[i] = value[i];
    this.notify(Change.Moved);
  }

  get scale(): Readonly<Vec3> {
    return this.#localScale;
  }
  set scale(value: Vec3Like) {
    vec3.copy(this.#localScale, value);
    this.notify(Change.Moved);
  }

  /** @internal To set many nodes at once: write to these, then call `notify(Change.Moved)` on the topmost. */
  get transform(): [position: Vec3, rotation: Quat, scale: Vec3] {
    return [this.#localPosition, this.#localRotation, this.#localScale];
  }

  /** A world point or a node to keep -Z turned to, in place of `rotation`. */
  get lookAt(): Readonly<Vec3> | WorldNode | null {
    return this.#target;
  }
  set lookAt(value: Vec3Like | WorldNode | null) {
    if (this.#target instanceof WorldNode) this.#target.unobserve(this.#follower);
    if (value instanceof WorldNode) value.observe(this.#follower);
    this.#target = value instanceof WorldNode ? value : value && vec3.clone(value);
    this.notify(Change.Moved);
  }

  get hidden(): boolean {
    return this.#isHidden;
  }
  set hidden(value: boolean) {
    if (value === this.#isHidden) return;
    this.#isHidden = value;
    this.notify(Change.Presence);
  }

  /** @internal False when it or any ancestor is hidden. */
  get shown(): boolean {
    return this.#isShown;
  }

  /** @internal Acoustic settings for every body on and below it. */
  get acoustics(): AcousticOverrides | null {
    return this.#overrides;
  }
  /** @internal */
  set acoustics(value: AcousticOverrides | null) {
    this.#overrides = value;
    this.notify(Change.Acoustics);
  }

  get parent(): WorldNode | null {
    return this.#parentNode;
  }
  set parent(value: WorldNode | null) {
    if (value === this.#parentNode) return;
    if (value && this.contains(value)) throw new Error('A node cannot be placed inside itself.');
    if (this.#parentNode) this.#parentNode.#childNodes?.delete(this);
    this.#parentNode = value;
    if (value) (value.#childNodes ??= new Set()).add(this);
    this.notify(Change.Presence | Change.Moved | Change.Acoustics);
  }

  /** @internal */
  get children(): Iterable<WorldNode> {
    return this.#childNodes ?? [];
  }

  /** @internal The top of its tree: a `World`, when it is in one. */
  get root(): WorldNode {
    return this.#rootNode;
  }

  /** @internal Local to world. The same array is returned, and updated, each time. */
  get matrix(): Readonly<mat4.Mat4> {
    if (this.#stale) this.#updateMatrix();
    return this.#worldMatrix;
  }

  worldPosition(out: Vec3 = [0, 0, 0]): Vec3 {
    // Through the parent's matrix, so that two nodes may look at each other.
    if (this.#parentNode) return mat4.transformPoint(out, this.#parentNode.matrix, this.#localPosition);
    return vec3.copy(out, this.#localPosition);
  }

  /** @internal True for itself too. */
  contains(other: WorldNode): boolean {
    for (let node: WorldNode | null = other; node; node = node.#parentNode) if (node === this) return true;
    return false;
  }

  /** @internal */
  observe(observer: NodeObserver): void {
    (this.#observers ??= new Set()).add(observer);
  }

  /** @internal */
  unobserve(observer: NodeObserver): void {
    this.#observers?.delete(observer);
  }

  /** @internal Tells all that is on and below it. */
  notify(change: number): void {
    if (change & Change.Moved) this.#stale = true;
    // `lookAt` can lead back here.
    if (this.#notifying) return;
    this.#notifying = true;
    if (change & Change.Presence) {
      const parent = this.#parentNode;
      this.#rootNode = parent ? parent.#rootNode : this;
      this.#isShown = !this.#isHidden && (!parent || parent.#isShown);
    }
    if (this.#observers) for (const observer of this.#observers) observer.nodeChanged(change);
    if (this.#childNodes) for (const child of this.#childNodes) child.notify(change);
    this.#notifying = false;
  }

  #updateMatrix(): void {
    this.#stale = false;
    const matrix = mat4.compose(this.#worldMatrix, this.#localPosition, this.#localRotation, this.#localScale);
    if (this.#parentNode) mat4.multiply(matrix, this.#parentNode.matrix, matrix);
    const target = this.#target;
    // What is inside a node turns with it, so it cannot be faced.
    if (target instanceof WorldNode && this.contains(target)) return;
    if (target) turnTo(matrix, target instanceof WorldNode ? target.worldPosition() : target, this.#localScale);
  }
}

/** Replaces a matrix's rotation, keeping its position, its size and its mirroring. */
function turnTo(matrix: mat4.Mat4, point: Vec3Like, localScale: Vec3Like): void {
  const sizes = [0, 1, 2].map((i) => vec3.length(mat4.column([0, 0, 0], matrix, i)) * Math.sign(localScale[i]));
  if (mat4.determinant(matrix) * sizes[0] * sizes[1] * sizes[2] < 0) sizes[0] *= -1;
  const position = mat4.column([0, 0, 0], matrix, 3);
  mat4.aim(matrix, position, vec3.subtract([0, 0, 0], point, position));
  for (let i = 0; i < 12; i++) matrix[i] *= sizes[i >> 2];
}
