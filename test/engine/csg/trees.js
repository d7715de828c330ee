// Seeded recipes, and slow, obvious answers about them.
import { isClosed } from '../../../engine/acoustics/direct/closed-surface.ts';
import * as mat4 from '../../../engine/core/mat4.ts';
import { quatFromAngles } from '../../../engine/core/quat.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { dice } from '../../support/random.js';

const UNTURNED = [0, 0, 0, 1];
const OPERATIONS = ['add', 'add', 'subtract', 'subtract', 'subtract', 'intersect'];

function randomRecipe(random, makePiece, deepest) {
  const pieces = [];
  const makeSteps = (depth) =>
    Array.from({ length: 2 + random.integer(5) }, (_, i) => ({
      operation: i ? random.pick(OPERATIONS) : 'add',
      operand: depth < deepest && random.next() < 0.2 ? makeSteps(depth + 1) : pieces.push(makePiece()) - 1,
    }));
  return { pieces, steps: makeSteps(0) };
}

/** Shapes of every kind, turned, stretched and mirrored. */
export const looseRecipe = (random) =>
  randomRecipe(
    random,
    () => ({
      shape: {
        kind: random.pick(['box', 'box', 'sphere', 'cylinder', 'capsule']),
        size: random.vector(1, 3),
        radius: random.between(0.5, 1.5),
        height: random.between(1, 4),
      },
      matrix: mat4.compose([], random.vector(-1, 1), random.rotation(), random.scale()),
    }),
    2,
  );

const CELL = 0.7;

/** Boxes on a grid of decimal numbers, so that many faces are flush but for rounding. `frame` places the whole. */
export const flushRecipe = (random, frame, deepest) =>
  randomRecipe(
    random,
    () => {
      const low = [0, 1, 2].map(() => random.integer(3));
      const size = [0, 1, 2].map(() => (1 + random.integer(3)) * CELL);
      const position = low.map((cells, axis) => 0.1 + cells * CELL + size[axis] / 2);
      return {
        shape: { kind: 'box', size },
        matrix: mat4.multiply([], frame, mat4.compose([], position, UNTURNED, [1, 1, 1])),
      };
    },
    deepest,
  );

const QUARTER_TURNS = [0, 90, 180, 270];

/**
 * Flush boxes on an uneven grid of decimal numbers, each turned by right angles and some mirrored. `cells` are the
 * grid's middles in the recipe's space, with their volumes.
 */
export function griddedRecipe(random, frame) {
  const lines = [0, 1, 2].map(() => {
    let at = Number(random.between(-5, 5).toFixed(2));
    return Array.from({ length: 5 }, () => (at += Number(random.between(0.3, 3).toFixed(2))));
  });
  const makePiece = () => {
    const spans = lines.map((line) => {
      const low = random.integer(3);
      return [line[low], line[low + 1 + random.integer(4 - low)]];
    });
    const position = spans.map(([low, high]) => (low + high) / 2);
    const turn = quatFromAngles([0, 1, 2].map(() => random.pick(QUARTER_TURNS)));
    const local = mat4.compose([], position, turn, [random.pick([1, 1, -1]), 1, 1]);
    const size = [0, 1, 2].map((column) => {
      const [low, high] = spans[mat4.column([], local, column).findIndex((value) => Math.abs(value) > 0.5)];
      return Number((high - low).toFixed(2));
    });
    return { shape: { kind: 'box', size }, matrix: mat4.multiply([], frame, local) };
  };
  const cells = Array.from({ length: 64 }, (_, i) => {
    const spans = lines.map((line, axis) => line.slice((i >> (2 * axis)) & 3));
    return {
      middle: mat4.transformPoint(
        [],
        frame,
        spans.map(([low, high]) => (low + high) / 2),
      ),
      volume: spans.reduce((volume, [low, high]) => volume * (high - low), 1),
    };
  });
  return { ...randomRecipe(random, makePiece, 3), cells };
}

/** Of closed triangles. */
export function volumeOf(triangles) {
  const apex = triangles[0]?.middle;
  return triangles.reduce(
    (sum, { middle, normal, area }) => sum + (area * vec3.dot(normal, vec3.subtract([], middle, apex))) / 3,
    0,
  );
}

/** Under 1 inside the piece, and 1 on its surface. */
export function levelIn({ shape: { kind, size, radius, height }, matrix }, point) {
  const inverse = [];
  mat4.invertAffine(inverse, matrix);
  const [x, y, z] = mat4.transformPoint([], inverse, point).map(Math.abs);
  if (kind === 'box') return 2 * Math.max(x / size[0], y / size[1], z / size[2]);
  if (kind === 'cylinder') return Math.max(Math.hypot(x, z) / radius, (2 * y) / height);
  const straight = kind === 'capsule' ? Math.max(0, height / 2 - radius) : 0;
  return Math.hypot(x, Math.max(0, y - straight), z) / radius;
}

export const holds = ({ pieces, steps }, point) =>
  steps.reduce((inside, { operation, operand }) => {
    const inOperand = Array.isArray(operand)
      ? holds({ pieces, steps: operand }, point)
      : levelIn(pieces[operand], point) < 1;
    return operation === 'add' ? inside || inOperand : inside && inOperand === (operation === 'intersect');
  }, false);

/** The piece that makes the face between two points: that of the last step to draw it, or to draw it again. */
export function lastToDiffer({ pieces, steps }, a, b) {
  const isIn = (some, point) => holds({ pieces, steps: some }, point);
  const { operand } = steps.findLast(({ operand }, i) =>
    [steps.slice(0, i + 1), [{ operation: 'add', operand }]].every((some) => isIn(some, a) !== isIn(some, b)),
  );
  return Array.isArray(operand) ? lastToDiffer({ pieces, steps: operand }, a, b) : operand;
}

/** Each with its corners in the recipe's space, its area, its unit normal and that of its first corner. */
export const trianglesOf = ({ mesh, sources, origin }) =>
  mesh.primitives.flatMap(({ positions, normals, indices }, part) =>
    Array.from({ length: indices.length / 3 }, (_, i) => {
      const starts = [0, 1, 2].map((corner) => 3 * indices[3 * i + corner]);
      const corners = starts.map((at) => origin.map((value, axis) => value + positions[at + axis]));
      const [a, b, c] = corners;
      const cross = vec3.cross([], vec3.subtract([], b, a), vec3.subtract([], c, a));
      return {
        piece: sources[part],
        corners,
        middle: a.map((value, axis) => (value + b[axis] + c[axis]) / 3),
        area: vec3.length(cross) / 2,
        normal: vec3.normalize([], cross),
        shading: normals.subarray(starts[0], starts[0] + 3),
      };
    }),
  );

/** 1 inside closed triangles and 0 outside, by the sum of their solid angles. */
export function windingAt(triangles, point) {
  let sum = 0;
  for (const { corners } of triangles) {
    const [a, b, c] = corners.map((corner) => vec3.towards([], point, corner));
    sum += Math.atan2(vec3.dot(a, vec3.cross([], b, c)), 1 + vec3.dot(a, b) + vec3.dot(b, c) + vec3.dot(c, a));
  }
  return sum / (2 * Math.PI);
}

/** The triangles of a solid of flush boxes that are slivers, or that do not lie between solid and air. */
export const flawsOf = (recipe, solid) =>
  trianglesOf(solid).filter(({ middle, normal, area }) => {
    const [behind, before] = [-1e-4, 1e-4].map((step) => holds(recipe, vec3.addScaled([], middle, normal, step)));
    return area < 1e-5 || !behind || before;
  });

/** What is wrong with the solid that `build` makes of one seed's nested, flush boxes. */
export async function flushFaults(seed, build) {
  const random = dice(seed);
  const frame = seed % 3 ? mat4.compose([], random.vector(-1e4, 1e4), random.rotation(), [1, 1, 1]) : mat4.identity();
  const recipe = seed % 2 ? griddedRecipe(random, frame) : flushRecipe(random, frame, 2);
  const solid = await build(recipe);
  const volume = recipe.cells?.reduce((sum, cell) => sum + (holds(recipe, cell.middle) ? cell.volume : 0), 0);
  return [
    flawsOf(recipe, solid).length && 'a film or a sliver',
    !hasNoRim(solid) && 'a rim',
    Math.abs(volumeOf(trianglesOf(solid)) - volume) > 2e-3 && 'the wrong volume',
  ].filter(Boolean);
}

/** By its edges, and not by its own word. */
export const hasNoRim = ({ mesh }) => !mesh.primitives.length || isClosed({ ...mesh, closed: false }, 0);
