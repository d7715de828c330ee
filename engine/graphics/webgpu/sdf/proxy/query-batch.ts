import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { DistanceSample } from '../distance-field.ts';

/** Past this, a length overflows the GPU's floats once it is squared. */
const FURTHEST = 1e15;

export const isList = (points: Vec3Like | readonly Vec3Like[]): points is readonly Vec3Like[] =>
  Array.isArray(points) && typeof points[0] !== 'number';

function copyOf(point: Vec3Like): Vec3 {
  const copy = point?.length === 3 ? Array.from(point) : [NaN];
  if (copy.every((x) => typeof x === 'number' && Math.abs(x) <= FURTHEST)) return copy as Vec3;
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
