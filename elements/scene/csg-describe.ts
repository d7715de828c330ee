import * as mat4 from '../../engine/core/mat4.ts';
import type { Piece, Recipe, Step } from '../../engine/csg/recipe.ts';
import type { WorldNode } from '../../engine/world/node.ts';
import { elementOf, type PlacedElement } from '../base/placed-element.ts';
import { quote } from '../base/problems.ts';
import { isCsg, type Csg } from './csg-operand.ts';
import { ShapeElement } from './shape-element.ts';

export interface Description {
  readonly recipe: Recipe;
  /** The tag that gave each piece of the recipe. */
  readonly shapes: ShapeElement[];
  readonly warnings: Map<PlacedElement, string>;
}

/** Numbers an element and all inside it as the page shows them, through slots and open shadow roots. */
function numberFlatTree(element: Element, numbers: Map<Element | undefined, number>): void {
  numbers.set(element, numbers.size);
  const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : [];
  for (const child of [...slotted, ...(element.shadowRoot?.children ?? []), ...element.children]) {
    if (!numbers.has(child)) numberFlatTree(child, numbers);
  }
}

/** Reads the operands of a `<meep-csg>`, at every depth. */
export function describe(root: PlacedElement): Description {
  const pieces: Piece[] = [];
  const shapes: ShapeElement[] = [];
  const warnings: Description['warnings'] = new Map();
  const numbers = new Map<Element | undefined, number>();
  numberFlatTree(root, numbers);
  const numberOf = (node: WorldNode): number => numbers.get(elementOf(node)) ?? numbers.size;

  /** It multiplies local transforms where it can, so that moving the whole solid leaves the recipe exactly as it was. */
  function matrixOf(node: WorldNode, around: mat4.Mat4): mat4.Mat4 {
    const matrix = mat4.identity();
    if (node.lookAt && mat4.invertAffine(matrix, root.worldNode.matrix)) return mat4.multiply([], matrix, node.matrix);
    return mat4.multiply(matrix, around, mat4.compose(matrix, node.position, node.rotation, node.scale));
  }

  function addSteps(parent: WorldNode, around: mat4.Mat4, steps: Step[]): Step[] {
    for (const node of [...parent.children].sort((a, b) => numberOf(a) - numberOf(b))) {
      const tag = elementOf(node);
      if (!tag || node.hidden) continue;
      if (tag.localName === 'meep-group') addSteps(node, matrixOf(node, around), steps);
      else if (tag instanceof ShapeElement || isCsg(tag)) addStep(tag, matrixOf(node, around), steps);
    }
    return steps;
  }

  function addStep(tag: ShapeElement | Csg, matrix: mat4.Mat4, steps: Step[]): void {
    const { operation } = tag;
    if (!steps.length && operation !== 'add') {
      warnings.set(tag, `${quote('operation', operation)} comes first, with nothing to act on; expected "add".`);
    }
    if (!(tag instanceof ShapeElement))
      return void steps.push({ operation, operand: addSteps(tag.worldNode, matrix, []) });
    const shape = tag.shape();
    if (shape.kind === 'plane') {
      return void warnings.set(tag, 'has no volume, so its <meep-csg> leaves it out; expected a thin <meep-box>.');
    }
    steps.push({ operation, operand: pieces.push({ shape, matrix }) - 1 });
    shapes.push(tag);
  }

  return { recipe: { pieces, steps: addSteps(root.worldNode, mat4.identity(), []) }, shapes, warnings };
}
