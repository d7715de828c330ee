import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3 } from '../../../../core/vec3.ts';

/** The rows of four floats that a node and a piece take in the table. emitters.wgsl imports them. */
export const NODE_ROWS = 3;
export const PIECE_ROWS = 4;

/** What `growTree` knows of an item: its middle, its normal and its power. */
export const TRAIT_WORDS = 7;
export const POWER = 6;

/** Against its spread in normals, a group's whole spread in space counts for this. What faces away is wasted. */
const WEIGHT_OF_SPACE = 0.1;

/** A node of the light tree: some emitting surfaces, and their bounding sphere. */
export interface EmitterNode {
  readonly center: Vec3;
  readonly radius: number;
  /** Their mean normal, weighted by power. */
  readonly normal: Vec3;
  /** How far they reach behind the centre, along that normal. */
  readonly behind: number;
  readonly power: number;
  readonly children?: readonly [EmitterNode, EmitterNode];
  /** For a leaf, the row of its first piece, the number of its pieces, and the row of its emitter. */
  readonly links: Vec3;
}

function join(a: EmitterNode, b: EmitterNode): EmitterNode {
  const power = a.power + b.power;
  const share = power > 0 ? b.power / power : 0.5;
  const center = vec3.mix([0, 0, 0], a.center, b.center, share);
  const normal = vec3.mix([0, 0, 0], a.normal, b.normal, share);
  const axis = vec3.normalize([0, 0, 0], normal);
  const reach = (child: EmitterNode): number => vec3.distance(center, child.center) + child.radius;
  const depth = (child: EmitterNode): number => vec3.dot(axis, center) - vec3.dot(axis, child.center) + child.behind;
  const [radius, behind] = [Math.max(reach(a), reach(b)), Math.max(depth(a), depth(b))];
  return { center, radius, normal, behind, power, children: [a, b], links: [0, 0, 0] };
}

/** Moves to the front the items under the mean of the trait that varies most, and returns their count. */
function bisect(traits: Float32Array, items: Uint32Array): number {
  const sums = new Float64Array(2 * POWER);
  const base = items[0] * TRAIT_WORDS;
  let power = 0;
  for (let i = 0; i < items.length; i++) {
    const at = items[i] * TRAIT_WORDS;
    const weight = traits[at + POWER];
    power += weight;
    for (let trait = 0; trait < POWER; trait++) {
      const value = traits[at + trait] - traits[base + trait];
      sums[trait] += weight * value;
      sums[POWER + trait] += weight * value * value;
    }
  }
  const variances = [0, 1, 2, 3, 4, 5].map((trait) => sums[POWER + trait] / power - (sums[trait] / power) ** 2 || 0);
  const space = variances[0] + variances[1] + variances[2] || 1;
  const scores = variances.map((variance, trait) => (trait < 3 ? (WEIGHT_OF_SPACE * variance) / space : variance));
  const trait = scores.indexOf(Math.max(...scores));
  const mean = traits[base + trait] + sums[trait] / power;
  let count = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (!(traits[item * TRAIT_WORDS + trait] < mean)) continue;
    items[i] = items[count];
    items[count++] = item;
  }
  return count % items.length || items.length >> 1;
}

/** Halves items down to single ones, or to `depth`. Each leaf is a run of `items`, which is reordered. */
export function growTree(
  traits: Float32Array,
  items: Uint32Array,
  depth: number,
  leafOf: (items: Uint32Array) => EmitterNode,
): EmitterNode {
  if (items.length === 1 || depth === 0) return leafOf(items);
  const count = bisect(traits, items);
  const first = growTree(traits, items.subarray(0, count), depth - 1, leafOf);
  return join(first, growTree(traits, items.subarray(count), depth - 1, leafOf));
}

export function writeNode(table: Float32Array, row: number, node: EmitterNode): void {
  table.set([...node.center, node.radius, ...node.normal, node.behind, node.power, ...node.links], 4 * row);
}

/** Writes all that is under `root` from `firstRow` on, each as `placed` gives it. Returns the root, to be written. */
export function writeBranches(
  table: Float32Array,
  firstRow: number,
  root: EmitterNode,
  placed = (node: EmitterNode): EmitterNode => node,
): EmitterNode {
  let free = firstRow;
  function visit(node: EmitterNode): EmitterNode {
    if (!node.children) return placed(node);
    const row = free;
    free += 2 * NODE_ROWS;
    node.children.forEach((child, i) => writeNode(table, row + i * NODE_ROWS, visit(child)));
    return { ...placed(node), children: undefined, links: [row, 0, 0] };
  }
  return visit(root);
}
