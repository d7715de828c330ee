import { identityOf } from '../../../../core/identity.ts';
import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import { CachedGroup, createGroup } from '../../device/bindings.ts';
import type { GpuMemory } from '../../device/memory.ts';
import type { World } from '../../../../world/world.ts';
import { piecesKey } from '../../../probes/piece-count.ts';
import { cutPieces } from './emitter-pieces.ts';
import { EmitterShape } from './emitter-shape.ts';
import { EmitterTable } from './emitter-table.ts';
import { GlowingParts, type GlowingPart } from '../../../probes/glowing-parts.ts';
import { emittersLayout, type SampledEmitters } from './sampled.ts';

const cutKey = ({ primitive, material }: GlowingPart): string => identityOf(primitive) + piecesKey(material);

export class Emitters implements SampledEmitters {
  count = 0;
  readonly layout: GPUBindGroupLayout;

  private readonly parts: GlowingParts;
  private readonly table: EmitterTable;
  private readonly cachedGroup = new CachedGroup();
  private readonly origin: Vec3 = [0, 0, 0];
  /** The shapes in the table by their parts' keys, and their pieces by `cutKey`. */
  private shapes = new Map<string, EmitterShape>();
  private cuts = new Map<string, Float32Array>();

  constructor(
    private readonly memory: GpuMemory,
    world: World,
  ) {
    this.layout = emittersLayout(memory.device);
    this.parts = new GlowingParts(world);
    this.table = new EmitterTable(memory);
  }

  get leastGlow(): number {
    return this.parts.leastGlow;
  }

  get group(): GPUBindGroup {
    const { buffer } = this.table.gpu;
    return this.cachedGroup.get([buffer], () => createGroup(this.memory.device, this.layout, [{ buffer }]));
  }

  update(origin: Vec3Like): boolean {
    const { table } = this;
    const { strong } = this.parts;
    const changed = this.parts.update();
    const shifted = !vec3.equals(origin, this.origin);
    vec3.copy(this.origin, origin);
    if (!changed.size && !(shifted && strong.size)) return false;

    const parts = [...changed].flatMap((id) => strong.get(id) ?? []);
    const posed = new Map(
      parts
        .filter(({ body, key }) => body.surface !== body.geometry && this.shapes.has(key))
        .map((part) => [part.key, part]),
    );
    const reshaped =
      parts.length < changed.size ||
      parts.some(({ id, key }) => !this.shapes.has(key) || table.shapeOf(id) !== this.shapes.get(key));
    if (reshaped) this.layOut();
    for (const [key, part] of posed) {
      const shape = this.shapes.get(key) as EmitterShape;
      shape.fit(part);
      table.writePieces(shape);
    }
    for (const part of reshaped || shifted ? strong.values() : parts) table.place(part, origin);
    this.count = table.finish();
    return changed.size > 0;
  }

  dispose(): void {
    this.parts.dispose();
    this.memory.free(this.table.gpu.buffer);
  }

  private layOut(): void {
    const { shapes: oldShapes, cuts: oldCuts } = this;
    const shapes = (this.shapes = new Map<string, EmitterShape>());
    const cuts = (this.cuts = new Map<string, Float32Array>());
    const byId = new Map<string, EmitterShape>();
    for (const part of this.parts.strong.values()) {
      let shape = shapes.get(part.key);
      if (!shape) {
        const key = cutKey(part);
        const cut = cuts.get(key) ?? oldCuts.get(key) ?? cutPieces(this.memory.device, part.primitive, part.material);
        cuts.set(key, cut);
        shapes.set(part.key, (shape = oldShapes.get(part.key) ?? new EmitterShape(cut, part)));
      }
      byId.set(part.id, shape);
    }
    this.table.layOut(byId);
  }
}
