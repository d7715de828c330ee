import type { TimeSlices } from '../core/time-slices.ts';
import { expectIntact, type Numbers } from './checked-table.ts';

const RUN = 2 ** 16;

function allWithin(numbers: Numbers, least: number, most: number): boolean {
  for (let i = 0; i < numbers.length; i++) if (!(numbers[i] >= least && numbers[i] <= most)) return false;
  return true;
}

type Column = [numbers: Numbers, length: number, least: number, most: number];

/** Throws unless each has that many numbers, all in that range. */
export async function checkColumns(columns: Record<string, Column>, slices: TimeSlices): Promise<void> {
  for (const [name, [numbers, length, least, most]] of Object.entries(columns)) {
    expectIntact(numbers.length === length, `"${name}" has ${numbers.length} numbers, not ${length}`);
    for (let from = 0; from < length; from += RUN) {
      expectIntact(allWithin(numbers.subarray(from, from + RUN), least, most), `a number in "${name}" is out of range`);
      if (slices.due) await slices.next();
    }
  }
}
