import type { Vec3Like } from '../../../core/vec3.ts';
import type { GpuTimer } from '../device/timer.ts';
import type { Body } from '../../../world/body.ts';
import type { Material } from '../../materials/material.ts';

/** A brick's voxel names its instance in 16 bits. */
export const MAX_INSTANCES = 65535;

/** Glass, and what is blended to under a half, is left out of SDFs and cards. */
export const stopsLight = ({ alphaMode, opacity, transmission, metalness }: Material): boolean =>
  (alphaMode === 'blend' ? opacity : 1) * (1 - transmission * (1 - metalness)) >= 0.5;

/** How the instances are seen from the GPU. When it changes, every instance is set again. */
export interface Placing {
  /** Positions in WGSL are relative to this. */
  readonly origin: Vec3Like;
  /** The side of a voxel of the finest bricks, in metres. */
  readonly voxel: number;
}

export interface BuildFrame extends Placing {
  /** Whatever is encoded here runs before the frame's rays. */
  readonly encoder: GPUCommandEncoder;
  readonly timer: GpuTimer;
  /** The camera's position in world space. */
  readonly eye: Vec3Like;
}

/** Something that is kept for each instance: a shown, visible body with `gi`, known by a small number. */
export interface InstanceStore {
  /**
   * For a body that is new or has changed, with its `Change` bits. A mesh is taken at rest, as `body.geometry`, which
   * its copies share. It takes its new holds before it lets go of the old.
   */
  set(slot: number, body: Body, change: number, placing: Placing): void;
  /** In a frame, every `set` comes before any `delete`, so that a replaced body hands on what it held. */
  delete(slot: number): void;
  /** Does one frame's share of what is due. Returns whether a ray could tell. */
  update(frame: BuildFrame): boolean;
  /** Whether there is work left, in later frames or in other threads. */
  readonly busy: boolean;
  /** Whether rays may rely on it, without light leaking or going missing. It can be so while it is busy. */
  readonly usable: boolean;
  /** Resolves when its work in other threads is in. It never rejects. */
  settled(): Promise<unknown>;
  dispose(): void;
}
