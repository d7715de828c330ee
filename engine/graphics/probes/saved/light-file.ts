import { differ } from '../../../core/differ.ts';
import { messageOf } from '../../../core/errors.ts';
import { fetchBytes } from '../../../core/fetch-bytes.ts';
import type { Renderer } from '../../backend.ts';
import { Display } from '../../display.ts';
import { conditionsOf, staleness } from './conditions.ts';
import { EditWatch, type LightHost } from './edit-watch.ts';
import type { SavedLight } from './format.ts';
import { readLight } from './read.ts';

export type ProblemListener = (level: 'error' | 'warning', problem: string) => void;

/** The most probes take less than this even if nothing in them packs. */
const MAX_BYTES = 2 ** 27;

/** The file of a `src`. It is fetched while the scene's models are, and lights each renderer that the scene has. */
export class LightFile {
  private readonly aborter = new AbortController();
  private bytes: Uint8Array | null = null;
  /** It is `null` once the file is known to be of no use. */
  private arrival: Promise<SavedLight | null>;
  private givenTo: Renderer | null = null;
  /** Set once the light has been restored: what has happened since, and how the camera stood. */
  private since: { watch: EditWatch; isExact: boolean; camera: unknown[] } | null = null;

  constructor(
    private readonly host: LightHost,
    url: string,
    private readonly onProblem: ProblemListener,
  ) {
    this.arrival = this.fetch(url).catch((error) => this.refuse('error', `could not be loaded: ${messageOf(error)}`));
  }

  /** A copy of the file, while the scene and its camera are as they were when it was loaded. */
  get unchanged(): Uint8Array | null {
    const { since } = this;
    const holds = since?.isExact && !since.watch.edited && !differ(this.camera, since.camera);
    return (holds && this.bytes?.slice()) || null;
  }

  /** Gives the probes to the scene's renderer, unless it has them or they are stale. It never rejects. */
  async restore(): Promise<void> {
    const { scene } = this.host;
    const display = scene.system(Display);
    const saved = await this.arrival;
    if (!saved) return;
    await scene.loading.gathered();
    await display.available();
    const { light } = this.host;
    if (!light || !display.renderer || display.renderer === this.givenTo || this.aborter.signal.aborted) return;
    this.givenTo = display.renderer;

    const isFirst = !this.since;
    this.since?.watch.stop();
    const watch = new EditWatch(this.host);
    const since = { watch, isExact: false, camera: this.camera };
    this.since = since;
    const now = await conditionsOf(scene.world, display.look, this.host.lattice);
    if (this.aborter.signal.aborted || light !== this.host.light || display.renderer !== this.givenTo) return;
    const difference = staleness(saved.conditions, now);
    // For a later renderer the difference is the page's own edits, which are no fault of the file.
    if (difference) return void (isFirst && this.refuse('warning', `is stale: it was traced with ${difference}`));
    since.isExact = now.moving === saved.conditions.moving;
    await light
      .restore(saved.probes, () => !since.isExact || watch.edited)
      .catch((error) => light === this.host.light && this.refuse('error', `could not be shown: ${messageOf(error)}`));
  }

  cancel(): void {
    this.aborter.abort();
    this.since?.watch.stop();
    // Probes that are still to be shown can no longer be vouched for.
    if (this.since) this.since.isExact = false;
  }

  private get camera(): unknown[] {
    const { node, lens } = this.host.scene.camera;
    return [...node.matrix, ...Object.values(lens)];
  }

  private async fetch(url: string): Promise<SavedLight> {
    const { loading } = this.host.scene;
    const onProgress = (loaded: number, total: number): void => loading.report(this, 'download', loaded, total);
    this.bytes = await fetchBytes(url, { maxBytes: MAX_BYTES, signal: this.aborter.signal, onProgress });
    return readLight(this.bytes);
  }

  private refuse(level: 'error' | 'warning', problem: string): null {
    if (!this.aborter.signal.aborted) this.onProblem(level, `${problem}; tracing afresh.`);
    this.cancel();
    this.arrival = Promise.resolve(null);
    return (this.bytes = null);
  }
}
