import * as vec3 from '../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../core/vec3.ts';
import type { ProbeLayout } from '../layout.ts';
import { ProbeTree } from '../probe-tree.ts';
import type { Visibility } from './visibility.ts';

/** Far cells may share a key, which costs only time. */
const keyOf = (x: number, y: number, z: number): number => (x & 1023) | ((y & 1023) << 10) | ((z & 1023) << 20);

/** The pathing graph while its probes are being placed. Motion planning calls such a graph a roadmap. */
export class Roadmap {
  readonly points: Vec3[] = [];
  readonly spacings: number[] = [];
  readonly edges: number[][] = [];

  private readonly cells = new Map<number, number[]>();

  /** `cell` is in metres, about as far as `near` is asked to look. */
  constructor(
    readonly sight: Visibility,
    private readonly cell: number,
  ) {}

  get count(): number {
    return this.points.length;
  }

  add(point: Vec3, spacing: number): number {
    const probe = this.points.push(point) - 1;
    this.spacings.push(spacing);
    this.edges.push([]);
    const [x, y, z] = point.map((value) => Math.floor(value / this.cell));
    const key = keyOf(x, y, z);
    if (!this.cells.get(key)?.push(probe)) this.cells.set(key, [probe]);
    return probe;
  }

  /** Makes an edge if there is room for one, and says whether there now is one. */
  join(a: number, b: number): boolean {
    if (this.edges[a].includes(b)) return true;
    if (a === b || !this.sight.passes(this.points[a], this.points[b])) return false;
    this.edges[a].push(b);
    this.edges[b].push(a);
    return true;
  }

  /** The probes within a radius, nearest first. */
  near(point: Vec3Like, radius: number): number[] {
    const { cell, points } = this;
    const found: number[] = [];
    for (let x = Math.floor((point[0] - radius) / cell); x * cell <= point[0] + radius; x++) {
      for (let y = Math.floor((point[1] - radius) / cell); y * cell <= point[1] + radius; y++) {
        for (let z = Math.floor((point[2] - radius) / cell); z * cell <= point[2] + radius; z++) {
          const probes = this.cells.get(keyOf(x, y, z));
          if (probes) for (const probe of probes) if (vec3.distance(point, points[probe]) < radius) found.push(probe);
        }
      }
    }
    return found.sort((a, b) => vec3.distance(point, points[a]) - vec3.distance(point, points[b]));
  }

  seesProbe(point: Vec3Like, radius: number): boolean {
    return this.near(point, radius).some((probe) => this.sight.sees(point, this.points[probe]));
  }

  /** Whether edges lead from one probe to another within a length, using only those that `allowed` accepts. */
  leads(from: number, to: number, limit: number, allowed?: (a: number, b: number) => boolean): boolean {
    const { points } = this;
    const open = [{ probe: from, previous: -1, length: 0, estimate: 0 }];
    const done = new Set<number>();
    while (open.length) {
      let best = 0;
      for (let i = 1; i < open.length; i++) if (open[i].estimate < open[best].estimate) best = i;
      const [{ probe, previous, length }] = open.splice(best, 1);
      if (done.has(probe) || (allowed && previous >= 0 && !allowed(previous, probe))) continue;
      if (probe === to) return true;
      done.add(probe);
      for (const next of this.edges[probe]) {
        const further = length + vec3.distance(points[probe], points[next]);
        const estimate = further + vec3.distance(points[next], points[to]);
        if (estimate <= limit && !done.has(next))
          open.push({ probe: next, previous: probe, length: further, estimate });
      }
    }
    return false;
  }

  tree(): ProbeTree {
    return new ProbeTree(Float64Array.from(this.points.flat()));
  }

  pack(): ProbeLayout {
    const { count, points, edges } = this;
    const offsets = new Uint32Array(count + 1);
    edges.forEach((row, probe) => (offsets[probe + 1] = offsets[probe] + row.length));
    return {
      count,
      positions: Float64Array.from(points.flat()),
      spacings: Float32Array.from(this.spacings),
      offsets,
      targets: Uint32Array.from(edges.flat()),
      weights: Float32Array.from(edges.flatMap((row, a) => row.map((b) => vec3.distance(points[a], points[b])))),
    };
  }
}
