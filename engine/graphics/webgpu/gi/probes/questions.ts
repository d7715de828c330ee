import * as vec3 from '../../../../core/vec3.ts';
import type { Vec3, Vec3Like } from '../../../../core/vec3.ts';
import type { GpuMemory } from '../../device/memory.ts';
import { readBuffer } from '../../device/readback.ts';
import { WORKGROUP_SIZE } from '../../device/workgroup.ts';
import { runner } from '../pipelines.ts';
import type { RayScene } from '../ray-scene.ts';
import { MOST_UNLIT } from './constants.ts';
import { RAY, TURN, TURNS } from './layouts.ts';
import { BOUNCE, rayRecipe } from './recipes.ts';
import { RayStore, type ProbeStore } from './store.ts';

const RAYS = 2048;

interface Question {
  readonly point: Vec3;
  readonly normal: Vec3;
  resolve(irradiance: Promise<Vec3>): void;
  reject(error: Error): void;
}

/** As for a new probe, hits that no probe lights are taken to be lit as the point itself is. */
function irradianceOf(bytes: ArrayBuffer): Vec3 {
  const [floats, words] = [new Float32Array(bytes), new Uint32Array(bytes)];
  return [0, 1, 2].map((channel) => {
    let [light, unlit] = [0, 0];
    for (let at = 0; at < words.length; at += RAY.length) {
      light += floats[at + RAY.light + channel] / RAYS;
      unlit += ((words[at + RAY.albedo] >> (10 * channel)) & 1023) / 1023 / RAYS;
    }
    return (Math.PI * light) / (1 - Math.min(unlit, MOST_UNLIT));
  }) as Vec3;
}

/** Answers `irradianceAt` with rays from the point itself, so that it need not be near a probe or in view. */
export class Questions {
  private readonly waiting: Question[] = [];

  constructor(
    private readonly memory: GpuMemory,
    private readonly store: ProbeStore,
  ) {}

  get pending(): boolean {
    return this.waiting.length > 0;
  }

  ask(point: Vec3Like, normal: Vec3Like): Promise<Vec3> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ point: vec3.clone(point), normal: vec3.clone(normal), resolve, reject });
    });
  }

  /** Call it when the frame has been submitted, and before anything else is. */
  answer(scene: RayScene, spacing: number, intensity: number): void {
    const { memory, store } = this;
    const { device } = memory;
    const batch = new RayStore(memory, RAYS, 1);
    const { trace, bounce } = batch.resources(store);
    const turn = new Float32Array(TURNS.list + TURN.ambient + 3);
    new Uint32Array(turn.buffer)[TURNS.rayCount] = RAYS;
    turn[TURNS.list + TURN.spacing] = spacing;
    for (const { point, normal, resolve } of this.waiting.splice(0)) {
      turn.set(vec3.subtract(point, point, scene.frame.origin), TURNS.list + TURN.position);
      turn.set(normal, TURNS.list + TURN.ambient);
      device.queue.writeBuffer(batch.turns, 0, turn);
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      const run = runner(device, pass, scene.frame);
      run(rayRecipe(scene, 'answer'), trace, RAYS / WORKGROUP_SIZE);
      run(BOUNCE, bounce, RAYS / WORKGROUP_SIZE);
      pass.end();
      device.queue.submit([encoder.finish()]);
      resolve(readBuffer(device, batch.rays).then((bytes) => vec3.scale([0, 0, 0], irradianceOf(bytes), intensity)));
    }
    batch.dispose();
  }

  dispose(): void {
    for (const { reject } of this.waiting.splice(0)) reject(new Error('it was turned off before it could answer'));
  }
}
