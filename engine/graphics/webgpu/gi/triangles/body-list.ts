import { boxCenter, emptyBox, growBox, type BoxLike } from '../../../../core/box.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { structLayout } from '../../../raster/struct-layout.ts';
import { Link } from '../../gpu-scene/bvh/layout.ts';
import { Placement } from '../../gpu-scene/bvh/placement.ts';
import type { TracedInstance, TracedWorld } from '../../gpu-scene/bvh/traced-world.ts';
import type { Body } from '../../../../world/body.ts';
import { isSeeThrough } from '../../../materials/material.ts';
import code from './body-list.wgsl';
import { fillTables, FORM_ROW, LIST_HEIGHT, LIST_WIDTH, SPHERE, texelAt } from './list-tables.ts';
import { Role } from '../../../probes/lit-bodies.ts';
import { isMapped } from './traits.ts';

const LIST = structLayout<'middle' | 'scale' | 'shadows' | 'gi' | 'shapes'>(code, 'BodyList');

/** A sphere of this radius lies within the triangles that are drawn for one of 0.5, and so does not shade them. */
const INNER_RADIUS = 0.4977;
/** The gap under those triangles would show beside a sphere that is wider than this many typical bodies. */
const WIDEST_SPHERE = 4;
const FLATTEST_SPHERE = 0.01;
/** Shapes grow by this share of their coordinates, so that rounding opens no crack between two that abut. */
const OVERLAP = 2e-7;
const EVERYWHERE = [-2, -2, -2, 2, 2, 2];

const placement = new Placement();
const widthOf = (box: BoxLike): number => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);

/** What body-list.wgsl reads. Where there are too many bodies, its one entry is the TLAS. */
export class BodyList {
  /** Whether it has any of each, as last written. */
  hasMeshes = false;
  hasSpheres = false;
  readonly buffer: GPUBuffer;
  readonly texture: GPUTexture;

  private readonly header = new Uint32Array(LIST.length);
  private readonly words = new Uint32Array(texelAt(0, LIST_HEIGHT));
  private readonly floats = new Float32Array(this.words.buffer);
  private crowded = false;

  constructor(private readonly memory: GpuMemory) {
    this.buffer = memory.buffer('body list', this.header.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.texture = memory.texture({
      label: 'body list',
      size: [LIST_WIDTH, LIST_HEIGHT],
      format: 'rgba32uint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  write(traced: TracedWorld, roles: ReadonlyMap<Body, number>): void {
    const crowded = roles.size > LIST_WIDTH;
    if (crowded && this.crowded) return;
    this.hasMeshes = this.crowded = crowded;
    this.hasSpheres = false;
    this.header.fill(0);
    if (crowded) {
      this.header[LIST.shadows] = this.header[LIST.gi] = 1;
      this.words[texelAt(0, FORM_ROW) + 3] = 0;
      fillTables(this.words, [EVERYWHERE]);
    } else {
      const firsts = new Map<Body, TracedInstance>();
      for (const part of traced.instances)
        if (roles.has(part.body) && !firsts.has(part.body)) firsts.set(part.body, part);
      this.list([...firsts.values()], roles, traced.origin);
    }
    const { queue } = this.memory.device;
    queue.writeBuffer(this.buffer, 0, this.header);
    queue.writeTexture({ texture: this.texture }, this.words, { bytesPerRow: 16 * LIST_WIDTH }, [
      LIST_WIDTH,
      LIST_HEIGHT,
    ]);
  }

  dispose(): void {
    this.memory.free(this.buffer, this.texture);
  }

  private list(instances: readonly TracedInstance[], roles: ReadonlyMap<Body, number>, origin: Vec3Like): void {
    if (!instances.length) return;
    const { header } = this;
    const boxes = instances.map(({ body }) => body.bounds.map((value, i) => value - origin[i % 3]));
    const typical = boxes.map(widthOf).sort((a, b) => a - b)[(boxes.length - 1) >> 1];
    instances.forEach((instance, column) => {
      const role = roles.get(instance.body) ?? 0;
      const join = (set: number): number => (header[set + (column >> 5)] |= 1 << column);
      if (role & Role.Shadows) join(LIST.shadows);
      if (role & Role.Gi) join(LIST.gi);
      if (this.writeShape(column, instance, origin, typical)) join(LIST.shapes);
      else {
        this.words[texelAt(column, FORM_ROW) + 3] = Link.Body + instance.index;
        this.hasMeshes = true;
      }
    });
    const { middle, scale } = cubeAround(boxes, typical);
    new Float32Array(header.buffer).set(middle, LIST.middle);
    new Float32Array(header.buffer).set(scale, LIST.scale);
    const inCube = (box: number[]): number[] => {
      const slack = 1e-5 * Math.max(...box.map(Math.abs));
      return box.map((value, i) => (value + (i < 3 ? -slack : slack) - middle[i % 3]) * scale[i % 3]);
    };
    fillTables(this.words, boxes.map(inCube));
  }

  /** Returns false for a body that no formula serves. */
  private writeShape(
    column: number,
    { body, material, scale, index }: TracedInstance,
    origin: Vec3Like,
    typical: number,
  ): boolean {
    const { kind } = body.geometry;
    const round = kind === 'sphere';
    if (!(round || kind === 'box' || kind === 'plane')) return false;
    if (material.alphaMode === 'mask' || isSeeThrough(material) || isMapped(material)) return false;
    placement.set(body.node.matrix, scale);
    const { matrix, inverse, stretch } = placement;
    const width = widthOf(body.bounds);
    // From inside, the drawn triangles would be behind the sphere.
    if (
      round &&
      (material.doubleSided || width > WIDEST_SPHERE * typical || Math.min(...stretch) < FLATTEST_SPHERE * width)
    )
      return false;
    const middle = [0, 1, 2].map((axis) => matrix[12 + axis] - origin[axis]);
    const form = texelAt(column, FORM_ROW);
    for (let axis = 0; axis < 3; axis++) {
      const row = [inverse[axis], inverse[4 + axis], inverse[8 + axis]];
      const overlap = OVERLAP * row.reduce((sum, value, i) => sum + Math.abs(value) * (Math.abs(middle[i]) + width), 0);
      this.floats.set([...row, middle[axis]], texelAt(column, axis));
      this.floats[form + axis] = round ? INNER_RADIUS : kind === 'plane' && axis === 1 ? 0 : 0.5 + overlap;
    }
    this.words[form + 3] = index + (round ? SPHERE : 0);
    this.hasSpheres ||= round;
    return true;
  }
}

/** Where the tables are fine. Of a wide body, such as the ground, only the middle counts. */
function cubeAround(boxes: readonly BoxLike[], reach: number): { middle: Vec3; scale: number[] } {
  const around = emptyBox();
  for (const box of boxes) {
    const middle = boxCenter(box);
    growBox(
      around,
      Array.from(box, (value, i) => Math.max(middle[i % 3] - reach, Math.min(value, middle[i % 3] + reach))),
    );
  }
  const middle = boxCenter(around).map(Math.fround) as Vec3;
  // No cell may be so small that rounding a position crosses it.
  const least = Math.max(widthOf(around) / 8, 1e-3 * Math.hypot(...middle), 1e-12);
  return { middle, scale: middle.map((_, axis) => 2 / Math.max(around[axis + 3] - around[axis], least)) };
}
