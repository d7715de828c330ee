import type { BakeInput } from './baker.ts';
import type { Probes } from './probe-table.ts';
import type { SavedBake } from './saved/format.ts';
import { messageOf } from '../../core/errors.ts';
import { fetchBytes } from '../../core/fetch-bytes.ts';
import type { Loading } from '../../scene/loading.ts';

export type ProblemListener = (level: 'error' | 'warning', problem: string) => void;

/** This is several times what the most probes take. */
const MAX_BYTES = 2 ** 27;

const loadCodec = () => import('./saved/codec.ts');

/** Writes a bake as a file. It copies the probes at once, since the bake may go on changing them. */
export async function saveBake(input: BakeInput, { layout, measured, drift }: Probes): Promise<Uint8Array> {
  const probes = { layout, measured: [...measured], drift: drift.slice() };
  const { fingerprintOfInput, writeBake } = await loadCodec();
  return writeBake({ fingerprint: await fingerprintOfInput(input), settings: input.settings, probes });
}

/** A saved bake that is being loaded. It is fetched while the scene's models are. */
export class BakeFile {
  /** `null` once it has arrived, failed or been cancelled. It never rejects. */
  arriving: Promise<void> | null;

  private readonly aborter = new AbortController();
  private saved: SavedBake | null = null;

  constructor(
    url: string,
    loading: Loading,
    private readonly onProblem: ProblemListener,
  ) {
    this.arriving = this.fetch(url, loading)
      .catch((error) => this.report('error', `could not be loaded: ${messageOf(error)}`))
      .finally(() => (this.arriving = null));
  }

  /** Gives the file's probes, if it is intact and was baked from this input. */
  async probesFor(input: BakeInput): Promise<Probes | null> {
    const { saved } = this;
    const difference = saved && (await (await loadCodec()).staleness(saved, input));
    if (difference) this.report('warning', `is stale: it was baked with ${difference}`);
    return saved && !difference ? saved.probes : null;
  }

  cancel(): void {
    this.aborter.abort();
  }

  private async fetch(url: string, loading: Loading): Promise<void> {
    await loading.started;
    const onProgress = (loaded: number, total: number): void => loading.report(this, 'download', loaded, total);
    const download = fetchBytes(url, { maxBytes: MAX_BYTES, signal: this.aborter.signal, onProgress });
    const [bytes, { readBake }] = await Promise.all([download, loadCodec()]);
    this.saved = await readBake(bytes);
  }

  private report(level: 'error' | 'warning', problem: string): void {
    if (!this.aborter.signal.aborted) this.onProblem(level, `${problem}; baking afresh`);
  }
}
