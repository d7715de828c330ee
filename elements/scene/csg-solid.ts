import type { Solid } from '../../engine/csg/recipe.ts';
import type { AcousticOverrides } from '../../engine/world/acoustic-material.ts';
import { Body, type BodyFlags } from '../../engine/world/body.ts';
import { WorldNode } from '../../engine/world/node.ts';
import type { ShapeElement } from './shape-element.ts';
import { resolveAcousticMaterial } from '../../engine/world/acoustic-figures.ts';

/** What a solid needs of the tag that it belongs to. */
export interface SolidHost {
  readonly worldNode: WorldNode;
  readonly bodies: Body[];
  readonly bodyFlags: BodyFlags;
}

function acousticsOf(shape: ShapeElement): AcousticOverrides {
  const layers: (AcousticOverrides | null)[] = [shape.surfaceAcoustics];
  for (let node = shape.worldNode.parent; node; node = node.parent) layers.push(node.acoustics);
  const { name, ...figures } = resolveAcousticMaterial(layers);
  return { material: name, ...figures };
}

/** The body of a `<meep-csg>`, whose parts look and sound like the shapes that made them. */
export class CsgSolid {
  readonly #node = new WorldNode();
  #solid: Solid | null = null;
  /** The tag that made each part of the mesh. */
  #shapes: ShapeElement[] = [];

  constructor(private readonly host: SolidHost) {}

  /** `shapes` has the tag of each piece of the solid's recipe. */
  show(solid: Solid | null, shapes: readonly ShapeElement[] = []): void {
    const { host } = this;
    const node = this.#node;
    this.#solid = solid;
    if (solid?.sources.length) {
      node.parent = host.worldNode;
      node.position = solid.origin;
      host.bodies[0] ??= new Body(node, { geometry: solid.mesh, flags: host.bodyFlags, owner: host.worldNode });
      host.bodies[0].geometry = solid.mesh;
    } else host.bodies.pop()?.dispose();
    this.adopt(shapes);
  }

  /** Keeps the solid, and names the tags that now make it. Other tags may give the very same recipe. */
  adopt(shapes: readonly ShapeElement[]): void {
    this.#shapes = this.#solid?.sources.map((piece) => shapes[piece]) ?? [];
    const [body] = this.host.bodies;
    if (body) body.partOwners = this.#shapes.map(({ worldNode }) => worldNode);
    this.dress(() => true);
  }

  /** Takes on the look and sound of those shapes that are still operands. The others' faces stay as they were. */
  dress(isOperand: (shape: ShapeElement) => boolean): void {
    const [body] = this.host.bodies;
    if (!body) return;
    const shapes = this.#shapes;
    const materials = shapes.map((shape, part) => (isOperand(shape) ? shape.bodyMaterial : body.materialOf(part)));
    if (materials.some((material, part) => material !== body.materials[part])) body.materials = materials;
    const before = body.partAcoustics;
    const acoustics = shapes.map((shape, part) => (isOperand(shape) ? acousticsOf(shape) : (before?.[part] ?? null)));
    // Setting them starts a bake.
    if (JSON.stringify(acoustics) !== JSON.stringify(before)) body.partAcoustics = acoustics;
  }
}
