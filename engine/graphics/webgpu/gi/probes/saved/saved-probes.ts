// Takes and restores the probes of a scene, which a page fetches only if it saves or loads its light.
import { differ } from '../../../../../core/differ.ts';
import { nextTask } from '../../../../../core/next-task.ts';
import type { Scene } from '../../../../../scene/scene.ts';
import type { Renderer, RenderTarget } from '../../../../backend.ts';
import { Display } from '../../../../display.ts';
import { lostSoon } from '../../../../lost-soon.ts';
import type { RayWork } from '../../../../pacing/frame-pacer.ts';
import type { ProbeSet } from '../../../../probes/probe-set.ts';
import { cameraView } from '../../../../views/view.ts';
import type { ProbeLight } from '../../probe-light.ts';
import { Seeder } from './seeder.ts';
import { measureEmitted, takeProbes } from './take-probes.ts';

/** What is needed of a `SceneLight`. */
interface Light extends RayWork {
  readonly probes: ProbeLight | null;
  readonly isOn: boolean;
  readonly converged: boolean;
  openProbes(): ProbeLight;
  settled(): Promise<unknown>;
}

/** The longer side of the picture that asks for probes where the canvas cannot. */
const UNSEEN_SIDE = 192;
/** Twenty times what a block of flats takes at the default budget. */
const MOST_RAYS = 2 ** 31;

/** Draws the frames of one snapshot, on one renderer. */
class Settling {
  private readonly display: Display;
  private readonly probes: ProbeLight;
  private readonly pose: number[];
  private unseen: { target: RenderTarget; view: ReturnType<typeof cameraView> } | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly light: Light,
    private readonly renderer: Renderer,
  ) {
    this.display = scene.system(Display);
    this.probes = light.openProbes();
    this.pose = [...scene.camera.node.matrix];
  }

  get isCurrent(): boolean {
    return this.probes === this.light.probes && this.light.isOn;
  }

  /** Gives `null` if the renderer or the light has gone meanwhile. */
  async take(signal: AbortSignal): Promise<ProbeSet | null> {
    const { probes, light, renderer } = this;
    const { volume, memory, tracers } = probes;
    const isSettled = (): boolean => (this.unseen ? volume.progress.settled && !tracers.busy : light.converged);
    for (let rays = 0; !isSettled() || (this.unseen && !rays); rays += probes.settings.rayBudget) {
      if (rays > MOST_RAYS) throw new Error('its light does not settle');
      if (!(await this.prepared(signal))) return null;
      await renderer.checked(() => this.draw(true));
      await Promise.all([renderer.settled(), light.settled(), probes.settled(), nextTask()]);
    }
    if (!this.isCurrent) return null;
    const set = await renderer.checked(() => takeProbes(memory, volume));
    if (!probes.drawn?.emitters.count) return set;

    // The emitters are measured with what a frame has just bound, and a new object of settings makes for a frame.
    for (const { drawn } = probes; await this.prepared(signal); await nextTask()) {
      probes.settings = { ...probes.settings };
      const emitted = await renderer.checked(() => {
        this.draw(false);
        const scene = probes.drawn;
        return scene && scene !== drawn ? measureEmitted(memory, volume.store.gi, scene, set) : null;
      });
      if (emitted) return { ...set, emitted };
    }
    return null;
  }

  dispose(): void {
    this.unseen?.target.dispose();
  }

  private get look(): Display['look'] {
    return { ...this.display.look, view: 'lit', exposure: 1 };
  }

  /** Chooses where the next frame is drawn, and waits for its code. Returns whether there can be one. */
  private async prepared(signal: AbortSignal): Promise<boolean> {
    const { scene, display } = this;
    // Under a camera that a script moves, new probes would never stop coming.
    const canvasServes = display.hasSize && this.light.shown && !differ([...scene.camera.node.matrix], this.pose);
    if (!canvasServes && !this.unseen && this.isCurrent) {
      const [width, height] = [scene.aspect, 1 / scene.aspect].map((side) =>
        Math.ceil(UNSEEN_SIDE * Math.min(side, 1)),
      );
      this.unseen = { target: this.renderer.createTarget(), view: cameraView(scene.camera, width, height) };
    }
    if (this.isCurrent) this.unseen?.target.prepare(this.look);
    await display.available();
    signal.throwIfAborted();
    return this.isCurrent;
  }

  private draw(advancing: boolean): void {
    const { light, unseen } = this;
    if (!unseen) return this.display.draw(this.scene.camera, advancing ? 'frame' : 'demand');
    const [, , width, height] = unseen.view.viewport;
    light.beforeFrame(advancing, 1);
    unseen.target.draw({ views: [unseen.view], look: this.look, width, height });
    light.afterFrame(null);
  }
}

export async function snapshot(scene: Scene, light: Light, signal: AbortSignal): Promise<ProbeSet> {
  const display = scene.system(Display);
  for (;;) {
    await display.available();
    const { renderer } = display;
    if (!light.isOn) throw new Error('it was turned off before its light had settled');
    if (!renderer) throw new Error(display.unavailable ?? 'its scene is not in a page');
    const settling = new Settling(scene, light, renderer);
    try {
      const set = await settling.take(signal);
      if (set) return set;
    } catch (error) {
      signal.throwIfAborted();
      if (settling.isCurrent) await lostSoon(renderer);
      if (settling.isCurrent) throw error;
    } finally {
      if (renderer === display.renderer) settling.dispose();
    }
  }
}

export async function restore(scene: Scene, light: Light, set: ProbeSet, isOutdated: () => boolean): Promise<void> {
  const display = scene.system(Display);
  if (!light.isOn || !display.renderer) return;
  const probes = light.openProbes();
  // Code that came later, such as that of the emitters, would count as an edit.
  probes.prepare();
  await Promise.all([display.available(), Seeder.compile(probes.memory.device)]);
  if (probes === light.probes) probes.restore(new Seeder(probes.memory, probes.volume, set, isOutdated));
}
