import type { NodeObserver, WorldNode } from '../../world/node.ts';
import { Handle, type SoundTemplate } from './handle.ts';
import type { SoundRuntime } from './runtime.ts';

/** A play that follows a node. The bodies that the node owns do not block it. */
export class CarriedHandle extends Handle implements NodeObserver {
  constructor(
    runtime: SoundRuntime,
    template: SoundTemplate,
    private readonly carrier: WorldNode,
    gain: number,
  ) {
    super(runtime, template, carrier.worldPosition(), gain);
    carrier.observe(this);
  }

  override get node(): WorldNode | null {
    // It is asked for while the base class is still being built.
    return this.carrier ?? null;
  }

  nodeChanged(): void {
    this.position = this.carrier.worldPosition();
  }

  override dispose(fade?: number): void {
    this.carrier.unobserve(this);
    super.dispose(fade);
  }
}
