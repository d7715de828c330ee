import type { BoxLike } from '../../core/box.ts';
import { identityOf } from '../../core/identity.ts';
import type { Mat4Like } from '../../core/mat4.ts';
import type { Vec3Like } from '../../core/vec3.ts';
import { stretchOf } from '../raster/scene/stretch.ts';
import type { Body } from '../../world/body.ts';
import { Change } from '../../world/change.ts';
import type { Material } from '../materials/material.ts';
import type { Primitive } from '../../world/mesh.ts';
import { shapeTriangles } from '../../world/shape-mesh.ts';
import type { ChangeList, World } from '../../world/world.ts';
import { mostPieces, piecesKey } from './piece-count.ts';

/** A strong emitter is this many times as bright as the mean of all surfaces. It stays one down to the second. */
const STRONG = 4;
const STILL_STRONG = 3;
export const MAX_EMITTERS = 1024;
export const MAX_PIECES = 131072;
/** A tracer may not tell apart two glows that are closer than this ratio. */
const LEAST_STEP = 1.002;

/** A part of a body that emits. It is replaced whenever the body changes. */
export interface GlowingPart {
  /** It stays the same when the part is replaced. */
  readonly id: string;
  readonly body: Body;
  readonly primitive: Primitive;
  /** The primitive is scaled by this before the matrix of the body's node is applied. */
  readonly scale: Vec3Like;
  readonly material: Material;
  /** The sum of its emissive channels. */
  readonly glow: number;
  /** Its transform from the mesh's space, with its position and its overall size taken out. */
  readonly stretch: Mat4Like;
  readonly size: number;
  /** It is equal for parts that differ only in place, size and colour. */
  readonly key: string;
}

interface Tally {
  area: number;
  power: number;
  parts: GlowingPart[];
}

/** The area of a transformed box. It stands in for that of the mesh inside, which takes every triangle to measure. */
function boxArea(box: BoxLike, scale: Vec3Like, m: Mat4Like): number {
  const [x, y, z] = [0, 1, 2].map(
    (i) => (box[i + 3] - box[i]) * scale[i] * Math.hypot(m[4 * i], m[4 * i + 1], m[4 * i + 2]),
  );
  const area = 2 * (x * y + y * z + z * x);
  return Number.isFinite(area) ? area : 0;
}

function tally(body: Body): Tally {
  const geometry = body.surface;
  const shape = geometry.kind === 'mesh' ? null : shapeTriangles(geometry);
  const primitives = geometry.kind === 'mesh' ? geometry.primitives : shape ? [shape.primitive] : [];
  const scale = shape?.scale ?? [1, 1, 1];
  const sum: Tally = { area: 0, power: 0, parts: [] };
  primitives.forEach((primitive, index) => {
    const area = primitive.mode === 'triangles' ? boxArea(primitive.bounds, scale, body.node.matrix) : 0;
    const material = body.materialOf(index);
    const glow = material.unlit ? 0 : material.emissive[0] + material.emissive[1] + material.emissive[2];
    sum.area += area;
    if (!(glow > 0 && glow < Infinity && area > 0)) return;
    sum.power += glow * area;
    const { size, stretch, key } = stretchOf(primitive, body.node.matrix, scale);
    const id = `${identityOf(body)} ${index}`;
    sum.parts.push({ id, body, primitive, scale, material, glow, size, stretch, key: key + piecesKey(material) });
  });
  return sum;
}

/** Follows a world, and chooses which of its emitters are strong. */
export class GlowingParts {
  /** The strong parts, by their ids. */
  readonly strong = new Map<string, GlowingPart>();
  leastGlow = Infinity;

  private readonly changes: ChangeList;
  private readonly tallies = new Map<Body, Tally>();
  private readonly glowing = new Map<string, GlowingPart>();
  private area = 0;
  private power = 0;
  private chosenAtMean = 0;

  constructor(private readonly world: World) {
    this.changes = world.watch();
  }

  /** Returns the ids of the strong ones that changed, came or went. */
  update(): Set<string> {
    const changed = new Set<string>();
    let reorders = false;
    for (const [body, change] of this.changes.bodies) {
      if (change === Change.Acoustics) continue;
      const before = this.tallies.get(body);
      const counts = this.world.has(body) && body.node.shown && body.flags.visible && body.flags.gi;
      const now = counts ? tally(body) : undefined;
      if (now) this.tallies.set(body, now);
      else this.tallies.delete(body);
      this.area += (now?.area ?? 0) - (before?.area ?? 0);
      this.power += (now?.power ?? 0) - (before?.power ?? 0);
      reorders ||= (now?.parts.length ?? 0) !== (before?.parts.length ?? 0);
      for (const part of now?.parts ?? []) {
        const old = this.glowing.get(part.id);
        reorders ||= old?.glow !== part.glow || old.key !== part.key;
      }
      for (const { id } of before?.parts ?? []) this.glowing.delete(id);
      for (const part of now?.parts ?? []) {
        this.glowing.set(part.id, part);
        if (!this.strong.has(part.id)) continue;
        this.strong.set(part.id, part);
        changed.add(part.id);
      }
    }
    this.changes.bodies.clear();
    this.changes.lights.clear();
    const mean = this.glowing.size ? Math.max(this.power / this.area, 0) : 0;
    if (reorders || Math.abs(mean - this.chosenAtMean) > 0.01 * mean) this.choose(mean, changed);
    return changed;
  }

  dispose(): void {
    this.world.unwatch(this.changes);
  }

  private choose(mean: number, changed: Set<string>): void {
    const { strong } = this;
    const parts = [...this.glowing.values()].sort((a, b) => b.glow - a.glow);
    const keys = new Set<string>();
    let [count, pieces, held] = [0, 0, false];
    for (const [i, { id, glow, key, primitive, material }] of parts.entries()) {
      if (!keys.has(key)) pieces += mostPieces(primitive, material);
      keys.add(key);
      if (i === MAX_EMITTERS || pieces > MAX_PIECES) break;
      held ||= strong.has(id);
      if (glow < LEAST_STEP * (parts[i + 1]?.glow ?? 0)) continue;
      if (glow < (held ? STILL_STRONG : STRONG) * mean) break;
      [count, held] = [i + 1, false];
    }
    const chosen = new Map(parts.slice(0, count).map((part) => [part.id, part]));
    for (const id of strong.keys()) if (!chosen.has(id) && strong.delete(id)) changed.add(id);
    for (const [id, part] of chosen) {
      if (!strong.has(id)) changed.add(id);
      strong.set(id, part);
    }
    this.leastGlow = count ? (parts[count - 1].glow + (parts[count]?.glow ?? 0)) / 2 : Infinity;
    this.chosenAtMean = mean;
  }
}
