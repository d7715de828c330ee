import type { InstanceTable } from './instance-table.ts';

/** The most by which an instance stretches any axis of its mesh, and so an error in it. runs.wgsl works it out alike. */
export function scaleOf(instances: InstanceTable, slot: number): number {
  const { records } = instances;
  let greatest = 0;
  for (let at = instances.rowsAt(slot), end = at + 3; at < end; at++)
    greatest = Math.max(greatest, records[at] ** 2 + records[at + 4] ** 2 + records[at + 8] ** 2);
  return Math.max(Math.sqrt(greatest), 1e-12);
}
