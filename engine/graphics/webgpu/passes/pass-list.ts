import { Signal } from '../../../core/signal.ts';
import type { Scene } from '../../../scene/scene.ts';
import type { GpuMemory } from '../device/memory.ts';
import { STAGES, type Pass, type Resource } from './pass.ts';

/** The passes that features have added to a scene. */
export class PassList {
  readonly passes = new Set<Pass>();
  /** That of the renderer which draws them, if there is one, for what a feature's passes share between views. */
  memory: GpuMemory | null = null;
  /** Fires when that renderer is about to go, as it does when its device is lost. */
  readonly detaching = new Signal();

  constructor(private readonly scene: Scene) {}

  /** Returns the function that takes it out again. */
  add(pass: Pass): () => void {
    this.passes.add(pass);
    this.scene.requestFrame();
    return () => {
      this.passes.delete(pass);
      this.scene.requestFrame();
    };
  }
}

/** Adds the writers of what the passes read, puts all in order, and leaves out those that `goal` does not depend on. */
export function orderPasses(passes: Iterable<Pass>, goal: Resource<unknown>): Pass[] {
  const all = new Set(passes);
  for (const { reads } of all) for (const { writer } of reads) if (writer) all.add(writer());
  const lastFirst = [...all].sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage)).reverse();
  const wanted = new Set([goal]);
  const isNeeded = ({ reads, writes }: Pass): boolean => {
    if (writes.length && !writes.some((resource) => wanted.has(resource))) return false;
    for (const resource of writes) wanted.delete(resource);
    for (const resource of reads) wanted.add(resource);
    return true;
  };
  return lastFirst.filter(isNeeded).reverse();
}
