import { isEmptyBox, type Box } from '../../../../core/box.ts';
import type { Body, Geometry } from '../../../../world/body.ts';
import type { InstanceSdfs } from '../instances/instance-sdfs.ts';

/** An instance as the bricks know it. Whatever changes its distances makes it another member. */
export interface Member {
  readonly slot: number;
  readonly bounds: Readonly<Box>;
  readonly casts: boolean;
  /** Random, so that a sum of them tells one list of members from another. */
  readonly mark: number;
  readonly geometry: Geometry;
  readonly matrix: readonly number[];
}

/** Tells which edits of the instances matter to the bricks. */
export class Members {
  readonly bySlot = new Map<number, Member>();

  private readonly bodies = new Map<number, Body>();
  private readonly edited = new Set<number>();
  private readonly arrived = new Set<number>();

  constructor(private readonly sdfs: InstanceSdfs) {}

  set(slot: number, body: Body): void {
    this.bodies.set(slot, body);
    this.edited.add(slot);
  }

  delete(slot: number): void {
    this.bodies.delete(slot);
    this.edited.add(slot);
  }

  /** Call it after the SDFs' `update`, so that it sees those that have just been built. */
  takeChanges(): { gone: Set<Member>; come: Member[] } {
    const { bySlot, edited, arrived, sdfs } = this;
    const changes = { gone: new Set<Member>(), come: [] as Member[] };
    for (const slot of sdfs.arrived) {
      arrived.add(slot);
      edited.add(slot);
    }
    for (const slot of edited) {
      const old = bySlot.get(slot);
      const body = this.bodies.get(slot);
      const bounds = sdfs.boundsOf(slot);
      const present = body && !isEmptyBox(bounds);
      if (old && present && !arrived.has(slot) && isUnchanged(old, body)) continue;
      if (old) changes.gone.add(old);
      bySlot.delete(slot);
      if (!present) continue;
      const { geometry, flags, node } = body;
      const member: Member = {
        slot,
        bounds: [...bounds],
        casts: flags.shadows,
        mark: Math.ceil(Math.random() * 2 ** 40),
        geometry,
        matrix: Array.from(node.matrix),
      };
      bySlot.set(slot, member);
      changes.come.push(member);
    }
    edited.clear();
    arrived.clear();
    return changes;
  }
}

const isUnchanged = (old: Member, { geometry, flags, node }: Body): boolean =>
  old.geometry === geometry && old.casts === flags.shadows && old.matrix.every((value, i) => value === node.matrix[i]);
