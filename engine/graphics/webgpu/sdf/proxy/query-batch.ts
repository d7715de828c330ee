import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { DistanceSample } from '../../../../distance/field.ts';

/** Past this, a length overflows the GPU's floats once it is squared. */
const FURTHEST = 1e15;

export const isList = (points: Vec3Like | readonly Vec3Like[]): points is readonly Vec3Like[] =>
  Array.isArray(points) && typeof points[0] !== 'number';

const isCoordinate = (x: unknown): boolean => typeof x === 'number' && Math.abs(x) <= FURTHEST;

function copyOf(point: Vec3Like): Vec3 {
  const copy: Vec3 = point?.length === 3 ? [point[0], point[1], point[2]] : [NaN, NaN, NaN];
  if (copy.every(isCoordinate)) return copy;
  throw new TypeError(`A point is ${JSON.stringify(point)}: expected three numbers.`);
}

/** Gathers the queries that are made together, and has them answered at once. */
export class QueryBatch {
  private open: { readonly points: Vec3[]; readonly answers: Promise<DistanceSample[]> } | null = null;

  constructor(private readonly answer: (points: readonly Vec3[]) => Promise<DistanceSample[]>) {}

  async ask(asked: readonly Vec3Like[]): Promise<DistanceSample[]> {
    const copies = Array.from(asked, copyOf);
    if (!copies.length) return [];
    const { points, answers } = (this.open ??= this.begin());
    const first = points.length;
    for (const point of copies) points.push(point);
    return (await answers).slice(first, first + copies.length);
  }

  private begin(): NonNullable<QueryBatch['open']> {
    const points: Vec3[] = [];
    const answers = Promise.resolve().then(() => {
      this.open = null;
      return this.answer(points);
    });
    return { points, answers };
  }
}
