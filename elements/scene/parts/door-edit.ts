import { DerivedNode } from '../../../engine/assets/derived-node.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import type { Mat4 } from '../../../engine/core/mat4.ts';
import type { Vec3 } from '../../../engine/core/vec3.ts';
import type { NodeObserver, WorldNode } from '../../../engine/world/node.ts';
import { doorShift } from '../../acoustics/door-shift.ts';
import type { PlacedElement } from '../../base/placed-element.ts';
import type { NodeLinks } from './node-links.ts';
import type { PartEdit } from './part-edit.ts';

export interface DoorTag extends PlacedElement {
  readonly openness: number;
  readonly swing: number;
  readonly slide: Vec3;
  /** What the door's own children stand on. */
  readonly leaf: WorldNode;
  /** Called when the door has come to move nodes of a model, and with `null` when it no longer does. */
  hang(hinges: DoorEdit | null): void;
}

/** An `<acoustic-door node>`, as one hinge under each node of that name. */
export class DoorEdit implements PartEdit {
  /** The hinges. */
  readonly nodes: DerivedNode[];

  /** Takes the door's own children along with the first hinge. */
  readonly #carrier: DerivedNode;
  readonly #doorObserver: NodeObserver = { nodeChanged: () => this.refresh() };

  constructor(
    private readonly tag: DoorTag,
    private readonly indices: readonly number[],
    private readonly links: NodeLinks,
  ) {
    this.#carrier = new DerivedNode(() => mat4.multiply([], this.shift(tag.openness), this.#frame()));
    this.nodes = indices.map(() => {
      const hinge: DerivedNode = new DerivedNode(() =>
        mat4.multiply([], this.shift(tag.openness, hinge), hinge.parent?.matrix ?? mat4.identity()),
      );
      return hinge;
    });
    this.nodes.forEach((hinge, i) => links.add(indices[i], hinge, tag));
    this.nodes[0].observe({ nodeChanged: () => this.#carrier.refresh() });
    this.#carrier.parent = tag.worldNode;
    tag.leaf.parent = this.#carrier;
    tag.worldNode.observe(this.#doorObserver);
    this.update();
    tag.hang(this);
  }

  /** In world space: what takes the leaf on a hinge from shut to an openness. */
  shift(openness: number, hinge = this.nodes[0]): Mat4 {
    const pivot = this.tag.isWritten('position') ? undefined : hinge.parent?.worldPosition();
    return doorShift(this.tag, openness, this.#frame(), pivot);
  }

  /** Where a node that it moves is while the door is shut. */
  shutMatrixOf(node: WorldNode): Mat4 {
    const hinge = this.nodes.find((each) => each.contains(node));
    const undo = mat4.identity();
    mat4.invertAffine(undo, this.shift(this.tag.openness, hinge));
    return mat4.multiply([], undo, node.matrix);
  }

  refresh(): void {
    for (const hinge of this.nodes) hinge.refresh();
  }

  update(): void {
    for (const hinge of this.nodes) hinge.hidden = this.tag.worldNode.hidden;
    this.refresh();
  }

  dispose(): void {
    const { tag } = this;
    tag.worldNode.unobserve(this.#doorObserver);
    tag.leaf.parent = tag.worldNode;
    this.#carrier.parent = null;
    this.nodes.forEach((hinge, i) => this.links.remove(this.indices[i], hinge));
    tag.hang(null);
  }

  /** The door's own space. Inside a `<meep-node>` that it moves, that is its space while shut. */
  #frame(): Readonly<Mat4> {
    const { worldNode } = this.tag;
    const hinge = this.nodes.find((each) => each.contains(worldNode));
    if (!hinge?.parent) return worldNode.matrix;
    const frame = mat4.identity();
    for (let node = worldNode; node !== hinge; node = node.parent ?? hinge) {
      mat4.multiply(frame, mat4.compose([], node.position, node.rotation, node.scale), frame);
    }
    return mat4.multiply(frame, hinge.parent.matrix, frame);
  }
}
