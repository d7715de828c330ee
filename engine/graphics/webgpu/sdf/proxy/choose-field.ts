// Chooses where a scene's distances are kept: on the GPU if WebGPU draws the scene, and otherwise on the CPU.
import { LazyModule } from '../../../../core/lazy-module.ts';
import type { Field } from '../../../../distance/field.ts';
import type { Scene } from '../../../../scene/scene.ts';
import { Display } from '../../../display.ts';
import type { GpuLease } from '../../device/device.ts';
import { Volume } from '../volume.ts';

const treeCode = new LazyModule(() => import('../../../../distance/trees/tree-field.ts'));

/** It is `undefined` while the scene has no renderer, but may get one. */
function drawsByWebGpu(scene: Scene): boolean | undefined {
  const display = scene.findSystem(Display);
  if (display?.renderer) return display.renderer.kind === 'webgpu';
  return display?.unavailable ? false : undefined;
}

/** Resolves once a display has a renderer or knows that it cannot, and at once if it is not open. */
async function rendererChosen(scene: Scene): Promise<void> {
  const display = scene.findSystem(Display);
  if (!display || drawsByWebGpu(scene) !== undefined) return;
  let stop!: () => void;
  // `available` alone would also wait for the `sdf` view, which waits for the field.
  await Promise.race([
    display.available(),
    new Promise<void>((resolve) => (stop = display.statusChanged.listen(resolve))),
  ]);
  stop();
}

export function suitsRenderer(field: Field, scene: Scene): boolean {
  const onGpu = field instanceof Volume;
  return (drawsByWebGpu(scene) ?? onGpu) === onGpu;
}

async function onCpu({ world }: Scene): Promise<() => Field> {
  const { TreeField } = await treeCode.load();
  return () => new TreeField(world);
}

/** Resolves to what makes an empty field. A scene that is never drawn uses WebGPU if there is any. */
export async function chooseField(scene: Scene, lease: GpuLease): Promise<() => Field> {
  await rendererChosen(scene);
  const wanted = drawsByWebGpu(scene);
  const device = wanted === false ? null : await lease.device().catch(() => null);
  const create = device ? () => new Volume(device, scene.world) : await onCpu(scene);
  return wanted === drawsByWebGpu(scene) ? create : chooseField(scene, lease);
}
