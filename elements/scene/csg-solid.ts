import type { Piece, Solid } from '../../engine/csg/recipe.ts';
import { unwrapPart } from '../../engine/csg/solid-uvs.ts';
import { typicalThickness } from '../../engine/csg/thickness.ts';
import type { Material } from '../../engine/graphics/materials/material.ts';
import { PortalCulling } from '../../engine/graphics/portals/portal-culling.ts';
import type { Scene } from '../../engine/scene/scene.ts';
import { resolveAcousticMaterial } from '../../engine/world/acoustic-figures.ts';
import type { AcousticOverrides } from '../../engine/world/acoustic-material.ts';
import { Body, type BodyFlags } from '../../engine/world/body.ts';
import type { Mesh, Primitive } from '../../engine/world/mesh.ts';
import { WorldNode } from '../../engine/world/node.ts';
import { lookOf, type Look } from './csg-look.ts';
import { watchScale, worldScale } from './maps/tile-size.ts';
import type { ShapeElement } from './shape-element.ts';

/** What a solid needs of the tag that it belongs to. */
export interface SolidHost {
  readonly worldNode: WorldNode;
  readonly scene: Scene | null;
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
  #pieces: readonly Piece[] = [];
  /** By part of the mesh: the tag that made it, how it looks, and its copy with texture coordinates in metres. */
  #shapes: ShapeElement[] = [];
  #looks: Look[] = [];
  #unwrapped: { key: string; primitive: Primitive }[] = [];
  /** The thickness of its glass, and the parts that this was measured on. */
  #glass = { key: '', thickness: 0 };
  /** The body whose cells a scene has been given. */
  #culled: { culling: PortalCulling; body: Body } | undefined;

  constructor(private readonly host: SolidHost) {}

  /** `pieces` are those of the solid's recipe, and `shapes` has the tag of each. */
  show(solid: Solid | null, pieces: readonly Piece[] = [], shapes: readonly ShapeElement[] = []): void {
    const { host } = this;
    const node = this.#node;
    this.#solid = solid;
    this.#pieces = pieces;
    this.#looks = [];
    this.#unwrapped = [];
    this.#glass.key = '';
    watchScale(node, this, null);
    if (solid?.sources.length) {
      node.parent = host.worldNode;
      node.position = solid.origin;
      host.bodies[0] ??= new Body(node, { geometry: solid.mesh, flags: host.bodyFlags, owner: host.worldNode });
      host.bodies[0].geometry = solid.mesh;
    } else host.bodies.pop()?.dispose();
    this.showCells();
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
    this.#looks = shapes.map((shape, part) => (isOperand(shape) ? lookOf(shape) : this.#looks[part]));
    this.#paint();
    const before = body.partAcoustics;
    const acoustics = shapes.map((shape, part) => (isOperand(shape) ? acousticsOf(shape) : (before?.[part] ?? null)));
    // Setting them starts a bake.
    if (JSON.stringify(acoustics) !== JSON.stringify(before)) body.partAcoustics = acoustics;
  }

  /** Gives its cells to the scene that it is now in. */
  showCells(): void {
    const { scene, bodies } = this.host;
    const cells = this.#solid?.cells;
    this.#culled?.culling.set(this.#culled.body);
    this.#culled = scene && bodies[0] && cells ? { culling: scene.system(PortalCulling), body: bodies[0] } : undefined;
    this.#culled?.culling.set(this.#culled.body, cells);
  }

  #paint(): void {
    const [[body], solid] = [this.host.bodies, this.#solid];
    if (!solid) return;
    const scale = worldScale(this.#node);
    const primitives = solid.mesh.primitives.map((primitive, part) => {
      if (!this.#looks[part].inMetres) return primitive;
      const key = scale.join();
      if (this.#unwrapped[part]?.key !== key) {
        const piece = this.#pieces[solid.sources[part]];
        this.#unwrapped[part] = { key, primitive: unwrapPart(primitive, piece, solid.origin, scale) };
      }
      return this.#unwrapped[part].primitive;
    });
    if (primitives.some((primitive, part) => primitive !== (body.geometry as Mesh).primitives[part]))
      body.geometry = { ...solid.mesh, primitives };
    watchScale(this.#node, this, this.#looks.some(({ inMetres }) => inMetres) ? () => this.#paint() : null);
    const materials = this.#materials(solid.mesh);
    if (materials.some((material, part) => material !== body.materials[part])) body.materials = materials;
  }

  #materials(mesh: Mesh): Material[] {
    const lacking = this.#looks.map(({ lacksThickness }) => lacksThickness);
    if (lacking.includes(true) && lacking.join() !== this.#glass.key) {
      const parts = mesh.primitives.filter((_, part) => lacking[part]);
      this.#glass = { key: lacking.join(), thickness: typicalThickness(mesh, parts) };
    }
    const { thickness } = this.#glass;
    for (const look of this.#looks) {
      if (look.lacksThickness && look.material.thickness !== thickness) look.material = { ...look.material, thickness };
    }
    return this.#looks.map(({ material }) => material);
  }
}
